- class: event
  pages:
    https://moortagung.example/: |
      <title>12. Jahrestagung Moorforschung 2027</title><nav><a href=/>Start</a> <a href=/programm>Programm</a> <a href=/anmeldung>Anmeldung</a> <a href=/anreise>Anreise</a></nav>
      <h1>12. Jahrestagung Moorforschung</h1><p>Die Tagung findet vom 15. bis 17. März 2027 in München statt.</p>
      <h2>Themenschwerpunkte</h2><ul><li>Wiedervernässung und Klimaschutz<li>Paludikultur<li>Fernerkundung von Mooren</ul>
      <h2>Wichtige Termine</h2><p>Beitragseinreichung: 30.11.2026<br>Benachrichtigung der Autor:innen: 11.01.2027<br>Abgabe der druckfertigen Fassung: 01.02.2027<br>Anmeldeschluss: 01.03.2027</p>
      <h2>Tagungsleitung</h2><p>Prof. Dr. Matthias Drösler, Hochschule Weihenstephan-Triesdorf<br>Dr.-Ing. Ute von der Heide, TU München</p>
      <h2>Programmkomitee</h2><p>Bärbel Tiemeyer, Thünen-Institut<br>Gerald Jurasinski, Uni Greifswald<br>Klaus-Holger Knorr, Uni Münster<br>Stephan Glatzel, Universität Wien</p>
  expect: {class: conference, name: Jahrestagung Moorforschung 2027, start_date: "2027-03-15", end_date: "2027-03-17", city: München, country: DE, deadline: "2026-11-30",
    notification: "2027-01-11", camera_ready: "2027-02-01", topics: [Wiedervernässung und Klimaschutz, Paludikultur, Fernerkundung von Mooren],
    organizers: [Matthias Drösler, Ute von der Heide], committee: [Bärbel Tiemeyer, Gerald Jurasinski, Klaus-Holger Knorr, Stephan Glatzel]}
- class: organization
  pages:
    https://ag-holz.example/: |
      <title>Lehrstuhl für Holzphysik</title><nav><a href=/>Startseite</a> <a href=/forschung>Forschung</a> <a href=/mitarbeitende>Mitarbeitende</a> <a href=/publikationen>Publikationen</a></nav>
      <h1>Lehrstuhl für Holzphysik</h1><p>Wir erforschen an der Technischen Universität Dresden, wie Holz altert.</p>
    https://ag-holz.example/mitarbeitende: |
      <title>Mitarbeitende</title><nav><a href=/>Startseite</a> <a href=/forschung>Forschung</a> <a href=/mitarbeitende>Mitarbeitende</a> <a href=/publikationen>Publikationen</a></nav>
      <h2>Lehrstuhlinhaberin</h2><p>Prof. Dr. rer. nat. Annegret Pfeiffer</p><h2>Sekretariat</h2><p>Frau Silke Brandt</p>
      <h2>Wissenschaftliche Mitarbeiterinnen und Mitarbeiter</h2><p>Jonas Eichhorn, M.Sc.</p><p>Dipl.-Ing. Merle Schütz</p><h2>Studentische Hilfskräfte</h2><p>Finn Oltmanns</p><h2>Ehemalige</h2><p>Dr. Tobias Wendt</p>
  expect: {name: Lehrstuhl für Holzphysik, members: [Annegret Pfeiffer faculty, Silke Brandt staff, Jonas Eichhorn phd, Merle Schütz phd, Finn Oltmanns undergraduate, Tobias Wendt alumni]}
- class: person
  pages:
    https://lenakrueger.example/: |
      <title>Dr. Lena Krüger</title><h1>Dr. Lena Krüger</h1><p>Seit 2024 bin ich Postdoktorandin am Institut für Philosophie der Humboldt-Universität zu Berlin. Zuvor habe ich an der Universität Tübingen promoviert.</p>
      <p>Kontakt: lena.krueger@hu-berlin.example</p><h2>Forschungsschwerpunkte</h2><p>Erkenntnistheorie</p>
  expect: {name: Lena Krüger, position: postdoc, affiliation: Humboldt-Universität zu Berlin, email: lena.krueger@hu-berlin.example}
- class: event
  pages:
    https://wsgi.example/: |
      <title>5. Workshop Recht und Technik (RuT 2026)</title><h1>5. Workshop Recht und Technik (RuT 2026)</h1><p>im Rahmen der INFORMATIK 2026, 22. September 2026, Universität Potsdam</p>
      <h2>Aufruf zur Einreichung</h2><p>Mögliche Themen sind unter anderem:</p><ul><li>Datenschutz durch Technik<li>Regulierung von KI<li>Haftung für Software</ul>
      <h2>Termine</h2><table><tr><td>04.05.2026<td>Einreichungsfrist für Beiträge<tr><td>08.06.2026<td>Entscheidung über die Annahme<tr><td>22.06.2026<td>Einreichung der druckfähigen Fassung<tr><td>22.09.2026<td>Workshop</table>
      <h2>Organisation</h2><ul><li>Rüdiger Grimm (Fraunhofer SIT)<li>Gerrit Hornung (Universität Kassel)</ul><h2>Programmkomitee (vorläufig)</h2><ul><li>Marit Hansen, ULD Kiel<li>Christoph Sorge, Universität des Saarlandes<li>Indra Spiecker gen. Döhmann, Universität zu Köln</ul>
  expect: {class: workshop, acronym: RuT, start_date: "2026-09-22", city: Potsdam, deadline: "2026-05-04", notification: "2026-06-08", camera_ready: "2026-06-22", colocated_with: INFORMATIK, organizers: [Rüdiger Grimm, Gerrit Hornung], topics: [Datenschutz durch Technik, Regulierung von KI, Haftung für Software]}
- class: event
  pages:
    https://gruene-software.example/: |
      <title>5. Workshop Grüne Software</title><nav><a href=/m0/>Start</a> <a href=/m1/>Call for Papers</a> <a href=/m2/>Programm</a> <a href=/m3/>Komitee</a></nav>
      <h1>5. Workshop Grüne Software</h1>
      <p>21. September 2027 in Köln<h2>Wichtige Termine</h2><p>Einreichungsfrist: 3. Mai 2027<p>Benachrichtigung: 14. Juni 2027
      <h2>Aktuelles</h2><p>Die Einreichungsfrist wurde bis zum 17. Mai verlängert.
  expect: {deadline: "2027-05-17"}
- class: organization
  pages:
    https://uni-nord.example/informatik/robotik.html: |
      <title>Arbeitsgruppe Robotik</title><nav><a href=/m0/>Studium</a> <a href=/m1/>Forschung</a> <a href=/m2/>Universität</a></nav>
      <h1>Arbeitsgruppe Robotik</h1>
      <p>Die Forschung umfasst mobile Systeme und deren Steuerung an der Universität Bremen.<h2>Doktoranden</h2><p>Jan Keller<br>Mia Schulz<br>Ole Hansen
  expect: {name: Arbeitsgruppe Robotik, members: [Jan Keller phd, Mia Schulz phd, Ole Hansen phd]}
