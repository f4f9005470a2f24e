package text

var koreanCore = map[Phrase]string{}
