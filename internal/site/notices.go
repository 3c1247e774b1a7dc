package site

// Notices says whom to tell.
type Notices struct{}

func (n *Notices) check(_ *checker) {}
