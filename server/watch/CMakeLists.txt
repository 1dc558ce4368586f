add_folder_library(PUBLIC room)
