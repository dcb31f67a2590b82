- class: event
  pages:
    https://vulcani2027.example/: |
      <title>VI Convegno Nazionale di Vulcanologia</title><nav><a href=/>Home</a> <a href=/programma>Programma</a> <a href=/iscrizione>Iscrizione</a> <a href=/sede>Sede</a></nav>
      <h1>VI Convegno Nazionale di Vulcanologia</h1><p>Napoli, 9-11 giugno 2027</p>
      <h2>Aree tematiche</h2><ul><li>Monitoraggio geochimico<li>Pericolosità e rischio<li>Vulcani sottomarini</ul>
      <h2>Scadenze</h2><ul><li>Invio dei contributi: entro il 15 marzo 2027<li>Notifica di accettazione: 19 aprile 2027<li>Versione definitiva: 10 maggio 2027</ul>
      <h2>Comitato Organizzatore</h2><p>Gennaro De Luca (Università degli Studi di Napoli Federico II)<br>Maria Grazia Dell'Aquila (INGV)</p>
      <h2>Comitato Scientifico</h2><p>Raffaello Cioni, Università di Firenze<br>Daniela Lo Presti, Università di Catania<br>Pierfrancesco Dellino, Politecnico di Bari</p>
      <h2>Segreteria Organizzativa</h2><p>Per informazioni: info@vulcani.example</p>
  expect: {class: conference, name: VI Convegno Nazionale di Vulcanologia, acronym: null, start_date: "2027-06-09", end_date: "2027-06-11", city: Napoli, country: IT, deadline: "2027-03-15",
    notification: "2027-04-19", camera_ready: "2027-05-10", contact_email: info@vulcani.example, topics: [Monitoraggio geochimico, Pericolosità e rischio, Vulcani sottomarini],
    organizers: [Gennaro De Luca, Maria Grazia Dell'Aquila], committee: [Raffaello Cioni, Daniela Lo Presti, Pierfrancesco Dellino]}
- class: organization
  pages:
    https://labvite.example/: |
      <title>Laboratorio di Genetica della Vite</title><nav><a href=/>Home</a> <a href=/ricerca>Ricerca</a> <a href=/persone>Persone</a> <a href=/pubblicazioni>Pubblicazioni</a></nav>
      <h1>Laboratorio di Genetica della Vite</h1><p>Il laboratorio fa parte del Dipartimento di Biotecnologie dell'Università degli Studi di Verona e si occupa di ricerca sulla vite.</p>
    https://labvite.example/persone: |
      <title>Persone</title><nav><a href=/>Home</a> <a href=/ricerca>Ricerca</a> <a href=/persone>Persone</a> <a href=/pubblicazioni>Pubblicazioni</a></nav>
      <div><h4>Prof.ssa Sara Zenoni</h4><p>Professoressa Associata</div><div><h4>Dott. Edoardo Bertini</h4><p>Assegnista di Ricerca</div><div><h4>Chiara Foresti</h4><p>Dottoranda</div><div><h4>Nicolò Dal Santo</h4><p>Tecnico di Laboratorio</div>
  expect: {name: Laboratorio di Genetica della Vite, institution: Università degli Studi di Verona, members: [Sara Zenoni faculty, Edoardo Bertini postdoc, Chiara Foresti phd, Nicolò Dal Santo staff]}
- class: person
  pages:
    https://mferraro.example/: |
      <title>Matteo Ferraro</title><h1>Matteo Ferraro</h1><p>Sono dottorando presso il Dipartimento di Matematica dell'Università di Pisa. Ho conseguito la laurea magistrale all'Università di Torino.</p>
      <p>matteo.ferraro@unipi.example</p><h2>Interessi di ricerca</h2><p>Geometria algebrica.</p>
  expect: {name: Matteo Ferraro, position: phd, affiliation: Università di Pisa, email: matteo.ferraro@unipi.example}
