package text

var koreanCells = map[Phrase]string{
	"there is no language %q: choose en or ko": "지원하지 않는 언어입니다: %q. en과 ko 중에서 고르세요",
}
