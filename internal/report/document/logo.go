package document

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // a logo may be one
	"image/png"
	"io"
	"os"

	"golang.org/x/image/draw"
)

// Logo is an institution's mark, as a plain PNG of a size fit for print.
type Logo struct {
	PNG []byte
	// Aspect is its width over its height.
	Aspect float64
}

// ReadLogo takes a PNG or a JPEG of up to 10 MB and 25 million pixels.
func ReadLogo(path string) (*Logo, error) {
	const maxBytes, maxPixels, printedHeight = 10e6, 25e6, 240
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("reading the logo: %w; correct reports.logo in the site file", err)
	}
	defer file.Close()
	saved, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading the logo: %w", err)
	}
	size, _, _ := image.DecodeConfig(bytes.NewReader(saved)) // Decode reports a bad file
	if len(saved) > maxBytes || size.Width*size.Height > maxPixels {
		return nil, fmt.Errorf("the logo %s is past the limit of 10 MB and 25 million pixels; save it smaller", path)
	}
	original, _, err := image.Decode(bytes.NewReader(saved))
	if err != nil {
		return nil, fmt.Errorf("the logo %s is not a PNG or JPEG image (%w); save it as one", path, err)
	}
	aspect, height := float64(size.Width)/float64(size.Height), min(size.Height, printedHeight)
	scaled := image.NewNRGBA(image.Rect(0, 0, max(int(aspect*float64(height)), 1), height))
	draw.CatmullRom.Scale(scaled, scaled.Bounds(), original, original.Bounds(), draw.Src, nil)
	var plain bytes.Buffer
	err = png.Encode(&plain, scaled)
	return &Logo{PNG: plain.Bytes(), Aspect: aspect}, err
}
