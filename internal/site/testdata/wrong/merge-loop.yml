nodes:
  campus: &self
    <<: *self
