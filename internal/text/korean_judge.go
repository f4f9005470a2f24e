package text

var koreanJudge = map[Phrase]string{}
