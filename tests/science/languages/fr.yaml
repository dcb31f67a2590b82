- class: event
  pages:
    https://jfl2027.example/: |
      <title>JFL 2027 : 14es Journées Francophones de Lichénologie</title><nav><a href=/>Accueil</a> <a href=/appel>Appel à communications</a> <a href=/comites>Comités</a> <a href=/inscription>Inscription</a></nav>
      <h1>14es Journées Francophones de Lichénologie</h1><p>Les journées se tiendront du 30 juin au 2 juillet 2027 à Genève (Suisse).</p>
      <h2>Thématiques</h2><p>Les communications pourront porter sur les thèmes suivants :</p><ul><li>Bioindication de la qualité de l'air<li>Symbioses et microbiote<li>Lichens du patrimoine bâti</ul>
      <h2>Calendrier</h2><ul><li>1er mars 2027 : date limite de soumission<li>12 avril 2027 : notification aux auteurs<li>10 mai 2027 : remise des versions définitives</ul>
      <h2>Conférences invitées</h2><ul><li>Anne-Sophie Le Guennec (Université de Rennes)</ul>
      <h2>Comité d'organisation</h2><ul><li>Philippe CLERC, Conservatoire et Jardin botaniques<li>Maëlle d'Aubigny, Université de Genève</ul>
      <h2>Comité scientifique</h2><ul><li>ROUX Claude, Aix-Marseille Université<li>Joël Boustie, École normale supérieure de Lyon<li>Damien Ertz, Université libre de Bruxelles</ul>
  expect: {class: conference, name: 14es Journées Francophones de Lichénologie, acronym: JFL, start_date: "2027-06-30", end_date: "2027-07-02", city: Genève, country: CH,
    deadline: "2027-03-01", notification: "2027-04-12", camera_ready: "2027-05-10", topics: [Bioindication de la qualité de l'air, Symbioses et microbiote, Lichens du patrimoine bâti],
    speakers: [Anne-Sophie Le Guennec], organizers: [Philippe Clerc, Maëlle d'Aubigny], committee: [Claude Roux, Joël Boustie, Damien Ertz]}
- class: organization
  pages:
    https://equipe-ondes.example/: |
      <title>Équipe Ondes et Milieux Complexes</title><nav><a href=/>Accueil</a> <a href=/recherche>Recherche</a> <a href=/membres>Membres</a> <a href=/publications>Publications</a></nav>
      <h1>Équipe Ondes et Milieux Complexes</h1><p>Notre équipe de recherche, rattachée à l'Université de Bordeaux, étudie la propagation des ondes.</p>
    https://equipe-ondes.example/membres: |
      <title>Membres</title><nav><a href=/>Accueil</a> <a href=/recherche>Recherche</a> <a href=/membres>Membres</a> <a href=/publications>Publications</a></nav>
      <h2>Membres Permanents</h2><ul><li>Hélène Garnier, Professeure des universités<li>Loïc Perrin, Maître de conférences<li>Yasmine Belkacem, Ingénieure de recherche</ul>
      <h2>Doctorants et post-doctorants</h2><ul><li>Théo Marchand, doctorant (encadré par Hélène Garnier)<li>Inès Rocher, post-doctorante</ul><h2>Anciens membres</h2><ul><li>Gaspard Noël (thèse soutenue en 2023)</ul>
  expect: {institution: Université de Bordeaux, members: [Hélène Garnier faculty, Loïc Perrin faculty, Yasmine Belkacem staff, Théo Marchand phd, Inès Rocher postdoc, Gaspard Noël alumni]}
- class: person
  pages:
    https://cvasseur.example/: |
      <title>Page personnelle de Clémence Vasseur</title><h1>Clémence Vasseur</h1><p>Je suis maîtresse de conférences à l'Université Paris 8 depuis 2021. Auparavant, j'ai été post-doctorante à l'Université de Montréal.</p>
      <p>Courriel : clemence.vasseur [arobase] univ-paris8.example</p><h2>Thèmes de recherche</h2><p>Sociologie du travail.</p>
  expect: {name: Clémence Vasseur, position: faculty, affiliation: Université Paris 8, email: clemence.vasseur@univ-paris8.example}
- class: event
  pages:
    https://jdoc.example/: |
      <title>Journée d'étude « Archives et numérique »</title><h1>Journée d'étude « Archives et numérique »</h1><p>Vendredi 14 novembre 2025, Maison des Sciences de l'Homme, Clermont-Ferrand</p>
      <h2>Argumentaire</h2><p>Cette journée d'étude réunit chercheuses et chercheurs en histoire. Les propositions de communication (300 mots) sont à envoyer avant le 15 juin 2025 à l'adresse archives2025@uca.example. Les réponses seront communiquées le 10 juillet 2025.</p>
      <p>Organisation : Marie Dupuis (UCA), Jean-Baptiste Roche (CNRS) et Léa Martin (EHESS)</p>
  expect: {start_date: "2025-11-14", city: Clermont-Ferrand, country: FR, deadline: "2025-06-15", notification: "2025-07-10", contact_email: archives2025@uca.example, organizers: [Marie Dupuis, Jean-Baptiste Roche, Léa Martin]}
