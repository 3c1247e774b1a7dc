package canvas

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
)

// FontFaces is a style sheet that holds the font's Western letters and arrows, under the family name Embedded.
var FontFaces = sync.OnceValue(func() (css string) {
	letters := []rune("–—‘’“”…←↑→↓↔−≤≥")
	for letter := ' '; letter <= 'ÿ'; letter++ {
		if regular().has(letter) {
			letters = append(letters, letter)
		}
	}
	for i, file := range [][]byte{liberationsansregular.TTF, liberationsansbold.TTF} {
		css += fmt.Sprintf("@font-face { font-family: Embedded; font-weight: %d; src: url(data:font/ttf;base64,%s); }\n",
			400+300*i, base64.StdEncoding.EncodeToString(fpdf.UTF8CutFont(bytes.Clone(file), string(letters))))
	}
	return css
})
