#include "client/admin/headings.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* As fold leaves them. */
static const char *const wordings[HEADING_UNKNOWN] = {
    [HEADING_USERNAME] = "username,user,login,loginid,loginname,sisloginid,netid,account,"
                         "benutzername,anmeldename,nutzername,kennung,nomdutilisateur,identifiant,"
                         "usuario,nombredeusuario",
    [HEADING_EMAIL] = "email,emails,mail,emailaddress,studentemail,emailadresse,mailadresse,"
                      "courriel,adressedecourriel,adresseemail,adressemail,correo,"
                      "correoelectronico,direcciondecorreo",
    [HEADING_FULL_NAME] = "name,names,fullname,student,students,studentname,displayname,pupil,"
                          "participant,vollstandigername,schuler,teilnehmer,nom,nomcomplet,"
                          "etudiant,eleve,nombre,nombrecompleto,nombreyapellidos,apellidosynombre,"
                          "alumno,estudiante",
    [HEADING_FIRST_NAME] = "firstname,first,givenname,forename,vorname,prenom,nombres",
    [HEADING_LAST_NAME] = "lastname,last,surname,familyname,nachname,familienname,nomdefamille,"
                          "apellido,apellidos",
    [HEADING_ID] = "id,studentid,userid,sisuserid,idnumber,studentnumber,orgdefinedid,"
                   "matrikelnummer,matrikelnr,idnummer,numerodidentification,numeroetudiant,"
                   "matricule,numerodeid,matricula,identifier,rosteridentifier,identificador",
};

/* A new string of only the letters and digits, in lower case and without accents. */
static char *fold(const char *text)
{
    uint8_t *folded = NULL;
    if (utf8proc_map((const uint8_t *)text, 0, &folded,
                     UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                         UTF8PROC_STRIPMARK | UTF8PROC_LUMP) < 0)
        return must(strdup(text));
    uint8_t *end = folded;
    for (const uint8_t *byte = folded; *byte; byte++)
        if (!isascii(*byte) || isalnum(*byte))
            *end++ = *byte;
    *end = '\0';
    return (char *)folded;
}

bool wording_is_among(const char *cell, const char *phrases)
{
    char *folded = fold(cell);
    bool is_found = false;
    while (*phrases && !is_found) {
        size_t length = strcspn(phrases, ",");
        is_found = length == strlen(folded) && memcmp(phrases, folded, length) == 0;
        phrases += length + (phrases[length] == ',');
    }
    free(folded);
    return is_found;
}

bool wording_is_same(const char *one, const char *other)
{
    char *folded = fold(other);
    bool is_same = *folded ? wording_is_among(one, folded) : strcmp(one, other) == 0;
    free(folded);
    return is_same;
}

enum heading heading_of(const char *cell)
{
    enum heading heading = 0;
    while (heading < HEADING_UNKNOWN && !wording_is_among(cell, wordings[heading]))
        heading++;
    return heading;
}

/* "Name:" is more often a label in a title than a heading. */
int heading_likeness(const char *cell)
{
    return heading_of(cell) == HEADING_UNKNOWN ? 0 : strchr(cell, ':') ? 1 : 2;
}
