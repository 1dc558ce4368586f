add_folder_library(PUBLIC cluster watch)
