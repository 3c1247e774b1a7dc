package canvas

import (
	"bytes"
	"image/color"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/opentype"
)

// PNG draws the picture on white, with scale pixels to a point.
func (p Picture) PNG(scale float64) ([]byte, error) {
	image := gg.NewContext(int(p.W*scale), int(p.H*scale))
	image.SetColor(color.White)
	image.Clear()
	for _, mark := range p.Marks {
		switch mark := mark.(type) {
		case Shape:
			mark.raster(image, scale)
		case Dots:
			for _, point := range mark.Points {
				image.DrawCircle(point.X*scale, point.Y*scale, mark.Radius*scale)
			}
			image.SetColor(mark.Color)
			image.Fill()
		case Label:
			face, err := opentype.NewFace(mark.Font.typeface().outlines, &opentype.FaceOptions{Size: mark.Font.Size * scale, DPI: 72})
			if err != nil {
				return nil, err
			}
			image.SetFontFace(face)
			image.SetColor(mark.Font.Color)
			if mark.Upright {
				image.RotateAbout(gg.Radians(-90), mark.At.X*scale, mark.At.Y*scale)
			}
			image.DrawString(mark.Font.printable(mark.Text), mark.left()*scale, mark.baseline()*scale)
			image.Identity()
		}
	}
	var file bytes.Buffer
	err := image.EncodePNG(&file)
	return file.Bytes(), err
}

func (s Shape) raster(image *gg.Context, scale float64) {
	for _, point := range s.Points {
		image.LineTo(point.X*scale, point.Y*scale)
	}
	if s.Fill.A > 0 {
		image.ClosePath()
		image.SetColor(s.Fill)
		image.FillPreserve()
	}
	if s.Stroke.A > 0 {
		image.SetDash()
		if s.Dashed {
			image.SetDash(3*scale, 2*scale)
		}
		image.SetLineCapButt()
		image.SetColor(s.Stroke)
		image.SetLineWidth(s.Width * scale)
		image.StrokePreserve()
	}
	image.ClearPath()
}
