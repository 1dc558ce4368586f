add_folder_library(PUBLIC game protocol)
