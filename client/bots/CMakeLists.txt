add_folder_library(PUBLIC lib strategies)
