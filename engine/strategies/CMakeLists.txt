add_folder_library(PUBLIC events m)
