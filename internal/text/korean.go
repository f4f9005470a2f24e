package text

// korean holds the translations, a file for each part of the program. A phrase stands in one of them only.
// None puts a particle after a number or a name, since the particle's form would depend on how that is read.
var korean = []map[Phrase]string{
	koreanBench,
	koreanBoard,
	koreanCells,
	koreanCompiled,
	koreanCore,
	koreanJudge,
	koreanNotebooks,
	koreanPictures,
	koreanSite,
}
