slots:
  venue.name: &name
    type: name
    same_as: schema:name
    cut_at: [page_words]
    distinct: true
    on_parts: -4
    least: 0.5
    find:
      - {metadata: main.name, weight: 9}
      - {labelled: name_label, weight: 2.5}
      - {is: echoed, weight: 3.5}
      - {marked: name_markup, weight: 3}
      - {in: title, weight: 2.5}
      - {in: headline, weight: 2}
      - {in: heading, beside: postal_address, weight: 1.5}
    weigh:
      - {is: leading, weight: 1.2, says: opens the title}
      - {bold: true, weight: 1}
      - {in: headline, weight: 0.4}
      - {in_url: true, unless: {is: site}, weight: 0.8}
      - {beside: postal_address, unless: {in: title}, weight: 0.8}
      - {is: [place, padded], weight: -1.5}
      - {is: site, weight: -0.8, says: the site's name}
      - {contains: [hotels, restaurants, attractions, events, elsewhere, utility], weight: -3.5, says: names a list}
      - pattern: '(?i)^(?:the |our )?(?:home|welcome|index|about(?: us)?|contacts?(?: us)?|find us|menus?|rooms|photos?|gallery|maps?|directions|location|overview|details|info(?:rmation)?|search|reservations?|tickets|prices|rates|(?:opening )?hours|restaurant|hotel|dining|food|bar|cafe|travel|kontakt|impressum|startseite|accueil|inicio)$'
        weight: -5
        says: names a kind of page
      - pattern: '(?i)^(?:american|asian|chinese|french|greek|indian|italian|japanese|mediterranean|mexican|pizza|seafood|spanish|sushi|thai|vietnamese)(?: food| cuisine| restaurant)?$'
        weight: -3
        says: names a cuisine
      - {pattern: '\d{3}\W{1,2}\d{4}|@|\b\d{5}\b|^\d+ .*\b(?:St|Street|Ave|Avenue|Rd|Road|Blvd)\b', weight: -3, says: holds contact details}
      - {under: elsewhere, weight: -1.5}
  venue.location: &location
    type: postal_address
    internal: true
    distinct: true
    least: 0.3
    find:
      - {metadata: [main.address, main.location.address], weight: 7.5}
      - metadata:
          - og:street-address + og:locality + og:region + og:postal-code
          - business:contact_data:street_address + business:contact_data:locality + business:contact_data:postal_code
          - restaurant:contact_info:street_address + restaurant:contact_info:locality + restaurant:contact_info:postal_code
        weight: 5
      - {is: street, weight: 4}
      - {is: postcode, weight: 2.8}
      - {labelled: address, weight: 2.5}
      - {is: city, weight: 2.2}
    weigh:
      - {near_subject: true, weight: 2}
      - {labelled: address, weight: 0.8}
      - {marked: address_markup, weight: 0.6}
      - {in: title, is: street, weight: 0.5}
      - {is: postcode, weight: 0.3}
      - {is: box, weight: -0.7}
      - {one_of_many: true, weight: -1.5}
      - {under: elsewhere, unless: {near_subject: true}, weight: -1.5}
      - {in: [footer, navigation], weight: -0.8}
      - {near: publisher, weight: -0.7}
      - {line: ©, weight: -0.7}
      - {hidden: true, weight: -0.5}
  venue.address: {from: location, take: full, same_as: "schema:address"}
  venue.street: {from: location, take: street, same_as: "schema:streetAddress"}
  venue.town: &town
    type: place
    internal: true
    find: [{in: [title, headline], is: city, weight: 2.5}, {in: top, is: city, repeated: 2, weight: 2}]
  venue.city: {from: location, take: city, otherwise: town, same_as: "schema:addressLocality"}
  venue.region: {from: location, take: region, same_as: "schema:addressRegion"}
  venue.postcode: {from: location, take: postcode, same_as: "schema:postalCode"}
  venue.country: {from: location, take: country, same_as: "schema:addressCountry"}
  venue.phone:
    type: phone
    same_as: schema:telephone
    distinct: true
    goes_with: [location]
    find:
      - {metadata: [main.telephone, main.address.telephone, main.contactPoint.telephone], weight: 8}
      - {metadata: ["og:phone_number", "business:contact_data:phone_number", "restaurant:contact_info:phone_number"], weight: 6}
      - {after: phone, weight: 4.3}
      - {marked: phone, weight: 4.3}
      - {beside: postal_address, weight: 3.5}
      - {weight: 1.75}
    weigh:
      - {near_subject: true, weight: 2}
      - {after: fax, unless: {after: phone}, weight: -6}
      - {before: fax, unless: {after: phone, line: '(?i)\bf(?:ax|acsimile)?\b\W*\(?\+?\d'}, weight: -3}
      - {marked: fax, unless: {marked: phone}, weight: -3}
      - {after: other_number, unless: {after: phone}, weight: -3}
      - {one_of_many: true, under: elsewhere, weight: -0.7}
      - {in: footer, weight: -0.4}
      - {near: publisher, weight: -0.4}
  venue.email:
    type: email
    same_as: schema:email
    distinct: true
    find: [{metadata: main.email, weight: 7}, {after: email, weight: 3.5}, {weight: 2.5}]
    weigh:
      - {near_subject: true, weight: 1}
      - {pattern: '^(?:info|contact|hello|enquir|reserv|book|reception)', weight: 0.5}
      - {pattern: '^(?:webmaster|privacy|abuse|no-?reply|jobs|careers|press)|@(?:example|domain)\.com', weight: -1.2}
  venue.website:
    type: url
    same_as: schema:url
    distinct: true
    find:
      - {in: url, pattern: '^https?://[^/]+/(?:index\.\w+)?$', weight: 4, says: the front of its own site}
      - {contains: website, weight: 3}
      - {after: website, weight: 2.5}
  venue.opening_hours:
    type: opening_hours
    same_as: schema:openingHours
    distinct: true
    find: [{metadata: main.openingHours, weight: 5}, {after: hours, weight: 4}, {under: hours, weight: 3.5}, {weight: 2.2}]
    weigh: [{after: other_hours, weight: -2}, {under: elsewhere, weight: -2}]
  venue.price: &price
    type: money
    description: The usual price of a night, a main course, an adult's ticket or a journey.
    find:
      - {metadata: [main.priceRange, main.price], weight: 6}
      - {after: price, weight: 3}
      - {before: price, weight: 2.5}
      - {under: price, weight: 2}
    weigh: [{after: other_price, unless: {after: price}, weight: -2}, {is: struck, weight: -3}, {under: elsewhere, weight: -2.5}]

  # What tells one thing's page from a list of many.
  venue.own_name: &own_name
    type: name
    internal: true
    cut_at: [page_words]
    find:
      - {metadata: main.name}
      - {is: echoed, bold: true, unless: {is: [site, place], contains: [hotels, restaurants, attractions, events, getting_there]}}
  venue.own_address:
    type: postal_address
    internal: true
    find: [{is: street, unless: {one_of_many: true, in: footer, near: publisher, line: ©}}]

  hotel.stars:
    type: number
    same_as: schema:starRating
    find:
      - {metadata: [main.starRating.ratingValue, main.starRating], weight: 5}
      - {before: star, pattern: '(?i)^(?:[1-5]|one|two|three|four|five)$', unless: {near: guest_rating, under: elsewhere}}
  restaurant.cuisine:
    type: name
    same_as: schema:servesCuisine
    find: [{metadata: main.servesCuisine, weight: 5}, {labelled: cuisine, weight: 4}, {marked: cuisine, near_subject: true}]
  transport.mode:
    type: choice
    choices: {air: by_air, rail: by_rail, bus: by_bus, boat: by_boat, taxi: by_taxi, hire: by_hire}
    find: [{in: [title, headline], weight: 3}, {in: top}]

  event.name: *name
  event.own_name: *own_name
  event.dates:
    type: date
    precision: day
    internal: true
    find:
      - {metadata: [main.startDate + main.endDate], weight: 7}
      - {metadata: [main.startDate], weight: 6}
      - {labelled: when, weight: 4}
      - {in: [title, headline], weight: 3.5}
      - {near_subject: true, weight: 3}
      - {in: top}
    weigh: [{after: posted, weight: -4}, {is: struck, weight: -3}, {is: range, weight: 0.5}, {under: elsewhere, weight: -2}]
  event.start_date: {from: dates, take: start, same_as: "schema:startDate"}
  event.end_date: {from: dates, take: end, same_as: "schema:endDate"}
  event.status:
    type: choice
    description: Known only if the event will not take place as announced.
    same_as: schema:eventStatus
    choices: {cancelled: cancelled, postponed: postponed, rescheduled: rescheduled, moved_online: moved_online}
    find: [{metadata: main.eventStatus, weight: 7}, {in: [title, headline], weight: 3}]
  event.venue:
    type: venue
    same_as: schema:location
    find: [{metadata: main.location.name, weight: 6}, {labelled: venue, unless: {is: place}, weight: 3}]
  event.location: {<<: *location, distinct: false}
  event.address: {from: location, take: full}
  event.town: *town
  event.city: {from: location, take: city, otherwise: town}
  event.price: *price
