- class: event
  pages:
    https://suelos2027.example/: |
      <html lang=en-US><title>XXIV Congreso Nacional de la Ciencia del Suelo</title>
      <nav><a href=/>Inicio</a> <a href=/comites/>Comités</a> <a href=/programa/>Programa</a> <a href=/inscripcion/>Inscripción</a></nav>
      <h1>XXIV Congreso Nacional de la Ciencia del Suelo</h1><p>Del 3 al 5 de mayo de 2027 · Sevilla</p>
      <h2>Ejes temáticos</h2><ol><li>Fertilidad y nutrición vegetal<li>Erosión y conservación<li>Biología del suelo</ol>
      <h2>Fechas importantes</h2><ul><li>Apertura de la recepción de trabajos: 1 de diciembre de 2026<li>Fecha límite para el envío de trabajos: 1.º de febrero de 2027
      <li>Notificación de aceptación: 8 de marzo de 2027<li>Envío de la versión definitiva: 29 de marzo de 2027<li>Inscripción reducida: hasta el 5 de abril</ul>
      <h2>Conferencias plenarias</h2><h4>Dra. María de los Ángeles Ruiz Pardo</h4><p>Universidad Nacional Autónoma de México</p><h4>Dr. Iñaki Etxeberria Goñi</h4><p>Universidad del País Vasco</p>
      <h2>Comité Organizador</h2><p><b>Presidencia</b><p>José Luis Ortega y Gil (Universidad de Sevilla)<p><b>Secretaría Técnica</b><p>Rocío Benítez Lara (IRNAS-CSIC)<p><b>Difusión y Redes Sociales</b><p>Álvaro del Río Campos (Universidad de Córdoba)
      <h2>Comité Científico</h2><ul><li>Montserrat Puig Vidal, Universitat de Lleida, España<li>Juan Pablo Quiroga, Universidad de Buenos Aires, Argentina<li>Ximena Contreras Soto, Universidad de Chile, Chile</ul>
      <p>Consultas: congreso@suelos.example</p>
  expect: {class: conference, name: XXIV Congreso Nacional de la Ciencia del Suelo, acronym: null, start_date: "2027-05-03", end_date: "2027-05-05", city: Sevilla, country: ES,
    deadline: "2027-02-01", notification: "2027-03-08", camera_ready: "2027-03-29", contact_email: congreso@suelos.example,
    topics: [Fertilidad y nutrición vegetal, Erosión y conservación, Biología del suelo], speakers: [María de los Ángeles Ruiz Pardo, Iñaki Etxeberria Goñi],
    organizers: [José Luis Ortega y Gil, Rocío Benítez Lara, Álvaro del Río Campos], committee: [Montserrat Puig Vidal, Juan Pablo Quiroga, Ximena Contreras Soto]}
- class: organization
  pages:
    https://neurolab.example/: |
      <title>Laboratorio de Neurobiología del Sueño</title><nav><a href=/>Inicio</a> <a href=/lineas/>Líneas de investigación</a> <a href=/integrantes/>Integrantes</a> <a href=/publicaciones/>Publicaciones</a></nav>
      <h1>Laboratorio de Neurobiología del Sueño</h1><p>Somos un grupo de la Facultad de Medicina de la Universidad de la República. Estudiamos los ritmos del sueño.</p>
    https://neurolab.example/integrantes/: |
      <title>Integrantes</title><nav><a href=/>Inicio</a> <a href=/lineas/>Líneas de investigación</a> <a href=/integrantes/>Integrantes</a> <a href=/publicaciones/>Publicaciones</a></nav>
      <div><h3>Dra. Lucía Ferrán Olivera</h3><p>Investigadora Principal</div><div><h3>Lic. Matías Sosa</h3><p>Becario Doctoral</div><div><h3>Camila Etchegaray</h3><p>Estudiante de Maestría</div>
      <div><h3>Téc. Nélida Paz</h3><p>Personal de Apoyo</div><h2>Ex integrantes</h2><ul><li>Santiago de la Fuente<li>Florencia Bentancur</ul>
  expect: {name: Laboratorio de Neurobiología del Sueño, institution: Universidad de la República, members: [Lucía Ferrán Olivera faculty, Matías Sosa phd, Camila Etchegaray master,
    Nélida Paz staff, Santiago de la Fuente alumni, Florencia Bentancur alumni]}
- class: person
  pages:
    https://nuriacano.example/: |
      <title>Nuria Cano Serrano</title><h1>Nuria Cano Serrano</h1>
      <p>Doctora en Historia por la Universidad de Salamanca. Actualmente soy Profesora Titular en el Departamento de Historia Moderna y Contemporánea de la Universidad de Castilla-La Mancha.</p>
      <p>Correo: nuria.cano@uclm.example</p><h2>Líneas de investigación</h2><p>Historia rural.</p>
  expect: {name: Nuria Cano Serrano, position: faculty, affiliation: Universidad de Castilla-La Mancha, email: nuria.cano@uclm.example}
- class: publication
  pages:
    https://revistas.example/rga/article/view/88: |
      <title>Retroceso de los glaciares andinos entre 1990 y 2020</title><h1>Retroceso de los glaciares andinos entre 1990 y 2020</h1>
      <p>Ana Belén Torres de la Vega y Rodrigo Quispe Mamani</p><p>Universidad Nacional de San Agustín</p><p>Revista de Geografía Andina, vol. 12, núm. 2, 2023</p>
      <h2>Resumen</h2><p>Medimos la superficie de cuarenta glaciares con imágenes de satélite y encontramos una pérdida de un tercio en treinta años.</p><a href=/88.pdf>Descargar PDF</a>
  expect: {class: journal_article, name: Retroceso de los glaciares andinos entre 1990 y 2020, authors: [Ana Belén Torres de la Vega, Rodrigo Quispe Mamani], year: 2023,
    affiliations: [Universidad Nacional de San Agustín]}
- class: publication
  pages:
    https://revista-empleo.example/articulos/77.html: |
      <title>La educación técnica y el empleo juvenil</title><nav><a href=/m0/>Inicio</a> <a href=/m1/>Números</a></nav>
      <h1>La educación técnica y el empleo juvenil</h1>
      <p>Ana Ríos Luna, Pablo Vera Soto<p>Universidad de Chile<h2>Resumen</h2><p>Este artículo analiza la relación entre la formación técnica y el empleo de los jóvenes en tres regiones del país.
      <h2>1. Introducción</h2><p>Texto del trabajo.<h2>2. Educación y experiencia laboral</h2><p>Más texto.<h2>3. Formación</h2><p>Más.
  expect: {name: La educación técnica y el empleo juvenil, authors: [Ana Ríos Luna, Pablo Vera Soto]}
