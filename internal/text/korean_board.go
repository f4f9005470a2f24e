package text

var koreanBoard = map[Phrase]string{}
