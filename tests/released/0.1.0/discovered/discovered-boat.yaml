# Written by `ontocrawl discover`, which replaces this file. Your own entries go in another beside it.
format: 1
imports: [science]
classes:
  boat:
    identified_by: [[name]]
    show: [name, link]
cases:
  discovered_boat:
    description: Pages only name these things. This case stands in for the default ones, and decides nothing.
    gives:
      role: list
      class: boat
    weight: 0
slots:
  boat.name:
    type: title
    find: []
  boat.link:
    type: url
    find: []
  boat.discovered:
    type: title
    many: true
    listed_on: any
    find:
      - says: 'discovered in cycle 3, by list: listed with known values'
        weight: 4.5
        learned:
          list_with:
            - Orlan
            - Vesk
            - Tamsk
            - Quillon
          rejected:
            - Dredger
          forgotten:
            - e46d5db10137c213
      - says: 'discovered in cycle 1, by caption: in a list called "vessels"'
        weight: 4.0
        learned:
          list_called: [vessels]
          rejected:
            - Dredger
          forgotten:
            - e46d5db10137c213
      - says: 'discovered in cycle 1, by caption: in a list called "boats"'
        weight: 4.0
        learned:
          list_called: [boats]
          rejected:
            - Dredger
          forgotten:
            - e46d5db10137c213
      - says: 'discovered in cycle 3, by phrase: found by token rules'
        weight: 3.5
        learned:
          leading:
            aboard [[: 0.92
            ']] last': 0.82
          completing:
            <capitalised> ]]: 0.94
            aboard [[: 0.94
            <capitalised> ]] <word> <word>: 0.88
            <capitalised> <lower> aboard [[: 0.88
            ']] last': 0.84
            sailed aboard [[: 0.82
            ']] <word>': 0.58
          shapes:
            <capitalised>: 0.88
            <capitalised> <word>: 0.02
          longest: 2
          rejected:
            - Dredger
          forgotten:
            - e46d5db10137c213
