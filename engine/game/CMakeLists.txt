add_folder_library(PUBLIC maze PRIVATE m)
