# Each treated student, in the file's order, takes the nearest free control.
students <- read.csv(commandArgs(TRUE)[1], row.names = 1, na.strings = "")
result <- MatchIt::matchit(treated ~ a + b + c, data = students, distance = "euclidean")
writeLines(paste(rownames(result$match.matrix), result$match.matrix))
