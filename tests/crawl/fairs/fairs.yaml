# A small domain for the robot's tests, so that they don't depend on the rules of a shipped one.
format: 1

classes:
  fair: {}
  stall: {}

concepts:
  fair: [fair]
  calendar: [calendar]
  stall: [stall]
  held: [held on]
  directions: [directions]

slots:
  fair.name: {type: title, find: [{in: title, weight: 3}]}
  fair.day: {type: date, find: [{labelled: held, weight: 3}]}
  stall.name: {type: title, find: [{in: title, weight: 3}]}

cases:
  a_fair:
    gives: {role: content, class: fair}
    weight: 5
    title: {any: [fair], none: [calendar]}
  a_calendar:
    gives: {role: list, class: fair}
    weight: 5
    title: {any: [calendar]}
  a_stall:
    gives: {role: content, class: stall}
    weight: 5
    title: {any: [stall]}

agents:
  fairs:
    class: fair
    queries: [country fair]
    wants: {anchor: [fair], parts: [directions]}
  stalls:
    class: stall
    queries: [market stall]
    wants: {anchor: [stall]}
