# An ontocrawl wrapper. The rules of a field vote, and the value with the most weight wins.
format: 1
fields:
  title:
    required: true
    count: one
    least: 10
    whole_line: true
    rules:
      - {look: h1, weight: 10}
      - {look: in title, weight: 10}
      - {path: h1, weight: 8}
      - {path: div > h1, weight: 8}
      - {before: by, weight: 6}
      - {position: "h1[1]", weight: 4}
      - {position: "div[1] > h1[1]", weight: 4}
  author:
    required: true
    count: all
    least: 10
    rules:
      - {element: ".by", weight: 10}
      - {link: "/author", weight: 7}
      - {link: any, weight: 7}
      - {path: a, weight: 7}
      - {section: by, weight: 7}
      - {path: p > a, weight: 6}
      - {after: by, weight: 3}
  price:
    required: true
    type: price
    count: one
    least: 10
    rules:
      - {parent: "#book", pick: price, weight: 10}
      - {look: opens line, pick: price, weight: 9}
      - {shape: "a $9.9 a", pick: price, weight: 8}
      - {path: div > p, pick: price, weight: 8}
      - {path: body > div > p, pick: price, weight: 7}
      - {before: isbn 10, pick: price, weight: 6}
      - {first_word: now, pick: price, weight: 5}
  isbn:
    required: true
    count: one
    least: 8.8
    rules:
      - {label: isbn 13, weight: 10}
      - {row: isbn 13, weight: 8}
      - {after: isbn 13, weight: 7}
      - {section: isbn 13, weight: 6}
      - {shape: "9-9-9", weight: 6}
      - {before: page, weight: 4}
      - {position: "tr[2] > td[2]", weight: 3}
examples:
  - page: ""
    values: {title: [Salt Roads], author: [Ida Brandt], price: ["$9.99"], isbn: ["978-1-00001"]}
  - page: ""
    values: {title: [The Glass Orchard], author: [Zoë Marsh, Al Roy], price: ["$24.00"], isbn: ["978-1-00002"]}
  - page: ""
    values: {title: [Nine Winters], author: [Omar Reyes], price: ["$5.25"], isbn: ["978-1-00003"]}
