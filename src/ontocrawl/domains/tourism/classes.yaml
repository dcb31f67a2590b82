format: 1

classes:
  venue:
    description: A place or service that a traveller can go to or call.
    same_as: schema:LocalBusiness
    abstract: true
    default: attraction
    told_apart_by: [[name, street], [name, phone], [street, phone]]
    identified_by: [[name, phone], [name, street, city]]
    known_by: [[name, city], [name, site]]
    show: [name, address, phone]
  hotel: {is_a: venue, rows: true, same_as: "schema:LodgingBusiness", show: [name, stars, address, phone, price]}
  restaurant: {is_a: venue, rows: true, same_as: "schema:FoodEstablishment", show: [name, cuisine, address, phone]}
  attraction: {is_a: venue, rows: true, same_as: "schema:TouristAttraction", show: [name, address, opening_hours, price]}
  transport:
    is_a: venue
    description: A station, airport, line or hire firm.
    rows: true
    show: [name, mode, address, phone]
  event:
    description: A festival, concert, exhibition, market or the like.
    rows: true
    same_as: schema:Event
    told_apart_by: [[name], [start_date]]
    identified_by: [[name, start_date, city]]
    show: [name, start_date, end_date, status, venue, city, price]
    calendar: {start: start_date, end: end_date, location: [address], status: status}

agents:
  hotels:
    class: hotel
    via: [event, attraction]
    queries: [hotel rooms rates book direct]
    wants: {anchor: [hotel], url: [hotel], under: [hotels], lists: [hotels], folders: [hotels], parts: [further_page], unless: [utility]}
  restaurants:
    class: restaurant
    via: [hotel, attraction]
    queries: [restaurant menu reservations opening hours]
    wants: {anchor: [restaurant], url: [restaurant], under: [restaurants], lists: [restaurants], folders: [restaurants], parts: [further_page], unless: [utility]}
  attractions:
    class: attraction
    via: [hotel]
    queries: [plan your visit admission opening times]
    wants: {anchor: [attraction], url: [attraction], under: [attractions], lists: [attractions], folders: [attractions], parts: [further_page], unless: [utility]}
  events:
    class: event
    via: [attraction, hotel]
    queries: [festival concert tickets dates]
    wants: {anchor: [event], url: [event], under: [events], lists: [events], folders: [events], parts: [further_page], unless: [utility]}
  transport:
    class: transport
    via: [hotel, attraction, event]
    queries: [timetable fares tickets]
    wants: {anchor: [transport], url: [transport], under: [getting_there], lists: [getting_there], parts: [further_page], unless: [utility]}
