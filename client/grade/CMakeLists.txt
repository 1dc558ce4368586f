add_folder_library(PUBLIC arena gradebook submissions)
