package text

var koreanBench = map[Phrase]string{
	"--%s is given twice, and takes one value": "--%s 옵션은 값을 하나만 받는데 두 번 주었습니다",
}
