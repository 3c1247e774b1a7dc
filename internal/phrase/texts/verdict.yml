paced:
  en: The test was paced to {{rate .cap}} and reached it; raise or remove the profile's rate to find the path's own limit.
  es: La prueba se limitó a {{rate .cap}} y alcanzó esa tasa; aumente o quite la tasa del perfil para hallar el límite del trayecto.
full:
  en: The path is full at {{rate .rate}} of its {{rate .capacity}}; only more capacity makes it faster.
  es: El trayecto está lleno con {{rate .rate}} de sus {{rate .capacity}}; solo más capacidad lo hará más rápido.
unknown:
  en: The evidence does not show what held this test to {{rate .rate}}.
  es: Los datos no muestran qué limitó esta prueba a {{rate .rate}}.
