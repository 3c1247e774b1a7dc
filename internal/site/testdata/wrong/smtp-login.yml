notices:
  smtp: {host: mail.example.org, port: 587, from: noc@example.org, user: noc, password_file: smtp}
