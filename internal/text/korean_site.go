package text

var koreanSite = map[Phrase]string{}
