"""maze admin roster, on class lists as they are really saved."""

import base64
import csv
import json
import stat

import pytest

from support.running import maze

CLASS = "Name,Group\nZoë O’Neil,A\nJosé Núñez,B\n"
NAMES = ["Zoë_ONeil", "José_Núñez"]
SAVED = {
    "plain": CLASS.encode(),
    "mark": CLASS.encode("utf-8-sig"),
    "windows": CLASS.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "unicode text": CLASS.replace(",", "\t").encode("utf-16"),
    "big end without a mark": CLASS.encode("utf-16-be"),
    "old mac": CLASS.replace("\n", "\r").strip().encode(),
    "sep": ("sep=|\n" + CLASS.replace(",", "|")).encode(),
    "title": ("Students\nName:,CS 101\n,\n" + CLASS + ",\n\nTotal,2\n").encode(),
    "padded": CLASS.replace(" ", "\u00a0").replace(",", " , ").replace("\n", ",,\n").encode(),
}
LAYOUTS = {
    "canvas": ('Student,ID,SIS Login ID,Quiz\n,,,Manual Posting\n    Points Possible,,,10\n'
               '"Lovelace, Ada",7,al1@example.org,9\n"Student, Test",8,0f3a,\n', ["al1"]),
    "moodle": ('"First name","Last name","ID number","Email address"\nAda,L,,a.l@example.org\n',
               ["a.l"]),
    "canvas with split names": (
        "LastName,FirstName,ID,SIS Login ID,Lab (7)\n,,,,Manual Posting\n    Points Possible,,,,5\n"
        "Lovelace,Ada,7,al1,\nTest,Tom,8,tt2,\nStudent,Test,9,0f3a,\n", ["al1", "tt2"]),
    "canvas in another language": (
        f'Student,ID,SIS Login ID\n"Ruiz, Eva",7,er1\n"prueba, Estudiante de",8,{"0f" * 20}\n',
        ["er1"]),
    "worksheet": ("Identifier,Full name,Grade\nParticipant 31,Ada King,\n", ["Ada_King"]),
    "french worksheet": ("Identifiant,Nom complet,Adresse de courriel\n"
                         "Participant31,Zoé Roy,zoe@example.org\n", ["zoe"]),
    "german worksheet": ("ID,Matrikelnummer,Bewertung\nTeilnehmer/in31,0042,\n", ["0042"]),
    "worksheet with another label": ("Identifiant,Nom\nUczestnik 31,Ewa\n", ["Ewa"]),
    "anonymous worksheet": ("Identifier,Status,Grade\nParticipant 31,Sent,\n", ["Participant_31"]),
    "numbered logins": ("Identifiant,Nom\netudiant1,Roy\netudiant2,Dumas\n",
                        ["etudiant1", "etudiant2"]),
    "github classroom": ("identifier,github_username,github_id,name\nk17,al,5,Al\n"
                         '"King, Ada",,,\nk19,al2,6,Al\n', ["k17", "Ada_King", "k19"]),
    "not yet linked": ("identifier,github_username\nk17,al\n\nk18,\n", ["k17", "k18"]),
    "identifier beside a name": ("Identifier,Name\n17,Ada\n", ["Ada"]),
    "blackboard": ('"Last Name"\t"First Name"\t"Username"\n"L"\t"Ada"\t"al1"\n', ["al1"]),
    "german": ("NAME;VORNAME;Matrikelnummer\nMüller;Jörg;1\n", ["Jörg_Müller"]),
    "french": ("Nom;Prénom\nLe Gall;Éloïse\n", ["Éloïse_Le_Gall"]),
    "spanish": ("Nombre,Apellido(s)\nMaría Fernanda,González Rodríguez\n",
                ["María_Fernanda_González"]),
    "surname first": ("Name;Group\nLovelace, Ada;A\n", ["Ada_Lovelace"]),
    "whole name beside a part": ("Name,First name\nAda Lovelace,Ada\n", ["Ada_Lovelace"]),
    "like names": ("Last,First\nSt John,Jo\nSum,Li\n", ["Jo_St_John", "Li_Sum"]),
    "wrapped cell": ('Name\n"Ada\nKing\tLovelace"\n', ["Ada_King_Lovelace"]),
    "empty usernames": ("Username,Name\n,Ada\n", ["Ada"]),
    "ids": ('Student ID,Group\n="007",A\n', ["007"]),
    "bare": ("Ada Lovelace\nTuring, Alan\ngrace@example.org\n",
             ["Ada_Lovelace", "Alan_Turing", "grace"]),
}


@pytest.fixture
def roster(tmp_path):
    def roster(text):
        (tmp_path / "class.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "class.csv"

    return roster


def dry_run(path, *flags):
    return maze("admin", "roster", path, "--dry-run", *flags)


def students(path, *flags):
    result = dry_run(path, "--json", *flags)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["students"]


def tokens(folder):
    with open(folder / "class-tokens.csv", encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(roster, way):
    assert [(each["name"], each["details"]) for each in students(roster(SAVED[way]))] == [
        (NAMES[0], {"Name": "Zoë O’Neil", "Group": "A"}),
        (NAMES[1], {"Name": "José Núñez", "Group": "B"})]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_names_come_from_the_best_column(roster, layout):
    text, names = LAYOUTS[layout]
    assert [each["name"] for each in students(roster(text))] == names


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "canvas" in name])
def test_the_extra_rows_of_canvas_get_no_remark(roster, layout):
    result = dry_run(roster(LAYOUTS[layout][0]))
    assert (result.returncode, result.stderr) == (0, "")


def test_other_rows_are_left_out_with_a_remark(roster):
    assert ":4: left out" in dry_run(roster(CLASS + "Total,2\n")).stderr


def test_any_column_can_be_asked_for(roster):
    assert 'Names are from "Group".' in dry_run(roster(CLASS), "--column", "group").stdout


@pytest.mark.parametrize("text, words", [
    ("", "no students"),
    ("Name\n", "no students"),
    (b"PK\3\4\0\0", "Save it as CSV"),
    (b"Name\nA\0da\n", "not text"),
    ('Name,Note\nada,"oops\nbob,"fine"\n', ":2: a quote is not closed"),
    ("Email,E-mail\na@example.org,b@example.org\n", ":1: more than one column"),
    ("ada,A\nbob,B\n", ":2: several columns"),
    ("Class 7b\n\nada\nbob\n", ":1: a title or a student?"),
    (CLASS + "\nPrinted on Monday\n", ":5: a note or a student?"),
    ("Username\n" + "a" * 25, ":2: "),
])
def test_what_is_unclear_is_refused(roster, text, words):
    result = dry_run(roster(text))
    assert result.returncode == 1 and words in result.stderr


def test_all_faults_are_told_by_line_and_nothing_is_imported(hosted, roster, tmp_path):
    host = hosted()
    path = roster('Login,Note\nada,"two\nlines"\n\nADA,x\n,x\nb*b,x\neve,x,y\nzed,x\n')
    faults = host.complaint("roster", path).splitlines()
    assert [line.split(":")[1] for line in faults[:-1]] == ["5", "6", "7", "8"]
    assert "also the name on line 2" in faults[0]
    assert "guests" in host.complaint("roster", roster("ada\nguest7\n"))
    assert host.json("status")["accounts"] == 0 and not list(tmp_path.glob("*tokens*"))


def test_importing_again_keeps_every_token(hosted, roster, tmp_path):
    host = hosted()
    assert "2 new, 0 already" in host.run("roster", roster("Login,Note\nada,=1+1\n-bob,x\n"))
    first = tokens(tmp_path)
    assert list(first["ada"]) == ["Login", "Note", "name", "token"]
    assert first["ada"]["Note"] == "'=1+1"
    assert stat.S_IMODE((tmp_path / "class-tokens.csv").stat().st_mode) == 0o600
    host.server.kill()
    host = hosted()
    assert "1 new, 1 already" in host.run("roster", roster("Login,Note\ncy,y\n-bob,z\n"))
    second = tokens(tmp_path)
    assert list(second) == ["ada", "'-bob", "cy"] and second["ada"] == first["ada"]
    assert second["'-bob"] == {**first["'-bob"], "Note": "z"}
    for name, row in second.items():
        host.server.join(name.lstrip("'"), token=row["token"])


def test_another_servers_tokens_do_not_displace_the_first(hosted, roster, tmp_path):
    hosted().run("roster", roster("name\nada\n"))
    first = tokens(tmp_path)["ada"]["token"]
    hosted(data=tmp_path / "other").run("roster", roster("name\nada\n"))
    row = tokens(tmp_path)["ada"]
    assert row["old tokens"] == first != row["token"]


def test_no_account_is_made_unless_its_token_can_be_saved(hosted, roster, tmp_path):
    host, path = hosted(), roster(CLASS)
    assert "cannot write" in host.complaint("roster", path, "--out", tmp_path / "no/such.csv")
    assert "not a file of tokens" in host.complaint("roster", path, "--out", path)
    assert host.json("status")["accounts"] == 0 and path.read_text() == CLASS


def test_a_name_that_a_player_claimed_is_warned_of(hosted, roster, tmp_path):
    host = hosted()
    host.server.connect().ask("register", name="ada")
    result = host.attempt("roster", roster("Ada\nbob\n"))
    assert result.returncode == 0 and "Ada was registered before" in result.stderr
    assert tokens(tmp_path)["Ada"]["token"] == ""


def test_a_large_class_gets_a_token_each(hosted, roster, tmp_path):
    hosted().run("roster", roster("".join(f"s{number}\n" for number in range(1000))))
    assert len({row["token"] for row in tokens(tmp_path).values()}) == 1000


def test_the_server_takes_all_of_a_roster_or_none(hosted):
    host, ada = hosted(), {"name": "ada", "details": {}}
    client = host.server.connect()
    for other, code in [({"name": "ADA", "details": {}}, "name_taken"),
                        ({"name": "a b", "details": {}}, "bad_name"),
                        ({"name": "bob", "details": {"age": 7}}, "bad_request"),
                        (7, "bad_request")]:
        upload = base64.b64encode(json.dumps([ada, other]).encode())
        host.ask("upload", client, data=upload.decode())
        assert host.ask("roster", client)["code"] == code
    assert host.ask("status")["accounts"] == 0
