package text

var koreanBench = map[Phrase]string{}
