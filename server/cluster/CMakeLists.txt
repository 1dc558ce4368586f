add_folder_library(PUBLIC match)
