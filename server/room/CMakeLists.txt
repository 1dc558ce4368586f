add_folder_library(PUBLIC storage)
