package computer

// Fill takes every place in the pool, for good, and returns how many there were.
func (s *Service) Fill() (places int) {
	for s.pool.searches.TryAcquire(1) {
		places++
	}
	return places
}
