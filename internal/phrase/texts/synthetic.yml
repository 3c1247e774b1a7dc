maintenance:
  en: The provider replaces a line card.
  es: El proveedor sustituye una tarjeta de línea.
pause:
  en: Tests are paused for a data transfer.
  es: Las pruebas están en pausa por una transferencia de datos.
note:
  en: The data transfer node moves to a new rack next week.
  es: El nodo de transferencia se muda a otro bastidor la próxima semana.
