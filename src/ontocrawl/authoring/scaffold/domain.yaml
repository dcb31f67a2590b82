# yaml-language-server: $schema=domain.schema.json
#
# A domain says which things to look for, and how pages show them. This one finds trade fairs: put your own things
# in their place. Indent with spaces. Whatever follows a "#" is a comment.
format: 1

# The kinds of things.
classes:
  fair:
    description: A trade fair or book fair.
    same_as: schema:ExhibitionEvent  # optional; it finds pages and values that are marked up for search engines

# The words that pages use. Capitals, accents, punctuation and a plural "s" don't matter.
# Their words in other languages are in the folder "words".
concepts:
  fair: [fair, trade show, expo]
  opening: [opens, opening, dates, when]
  organizer: [organized by, organised by, organiser]

# What to find out about each thing, as CLASS.SLOT. Some types: text, title, date, place, number, person_name,
# organization_name, email, phone, url.
slots:
  # A type is enough to begin with. The slot then looks for its own name, and for the concept of that name.
  fair.name: {type: title}
  fair.organizer: {type: organization_name}
  fair.email: {type: email}
  fair.city: {type: place}

  # To do better, say where the value stands. Of all the candidates, the heaviest wins.
  fair.opens:
    type: date
    take: start  # of "3-5 May", the 3rd
    find:
      - {labelled: opening, weight: 3}
      - {in: top, weight: 1.5}
    weigh:
      - {is: struck, weight: -3}

# How to tell that a page presents a fair. The weights of the cases that hold must add up to 3.
# A class without cases is recognised by its name and its slots.
cases:
  headed_as_a_fair:
    gives: {role: content, class: fair}
    weight: 2
    headline: {any: [fair]}
  says_when_it_opens:
    gives: {role: content, class: fair}
    weight: 1.5
    text: {any: [opening], slots: [opens]}

# Which links a crawl follows first, and what it asks search engines.
agents:
  fairs:
    class: fair
    queries: [book fair dates exhibitors]
    wants: {anchor: [fair], url: [fair]}
