package text

var koreanCompiled = map[Phrase]string{}
