add_folder_library(PUBLIC maze)
