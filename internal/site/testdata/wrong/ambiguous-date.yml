calendar:
  holidays: [10/05/2027]
