package text

var koreanNotebooks = map[Phrase]string{}
