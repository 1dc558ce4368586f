add_folder_library(PUBLIC replay m)
