add_folder_library(PUBLIC admin)
