package site

// Reports says whose reports they are, and when they are issued.
type Reports struct{}

func (r *Reports) check(_ *checker) {}
