calendar: {country: Narnia}
