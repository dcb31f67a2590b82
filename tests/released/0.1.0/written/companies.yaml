classes:
  company: {known_by: name, show: [name, ticker, chief_executive, office]}
slots:
  company.name: {type: name}
  company.ticker: {type: text}
  company.chief_executive: {type: person_name}
  company.office: {type: postal_address}
concepts:
  ticker: [symbol, stock symbol]
  chief_executive: [ceo, managing director]
  investors: [investor, shareholder]
cases:
  addresses_investors:
    gives: {role: content, class: company}
    text: {any: investors, slots: ticker}
agents:
  companies: {class: company, wants: {under: investors}}
