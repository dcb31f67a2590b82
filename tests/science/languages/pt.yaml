- class: event
  pages:
    https://ebrio.example/: |
      <title>IX EBRIO</title><nav><a href=/>Início</a> <a href=/chamada>Chamada de Trabalhos</a> <a href=/prog>Programação</a> <a href=/insc>Inscrições</a></nav>
      <h1>IX Encontro Brasileiro de Rios Intermitentes (EBRIO 2027)</h1><p>O evento será realizado de 22 a 24 de setembro de 2027, em Campina Grande - PB.</p>
      <h2>Datas Importantes</h2><table><tr><td>Submissão de artigos<td>até 05/07/2027<tr><td>Divulgação dos resultados<td>02/08/2027<tr><td>Envio da versão final<td>16/08/2027</table>
      <h2>Tópicos de interesse</h2><ul><li>Hidrologia do semiárido<li>Ecologia de peixes<li>Gestão de açudes</ul>
      <h2>Organização</h2><p><b>Coordenação Geral</b><br>Profa. Dra. Maria da Conceição Alves de Souza (UFCG)</p><p><b>Coordenação de Minicursos</b><br>Prof. Me. João Batista dos Santos Filho (UEPB)</p>
      <h2>Comitê de Programa</h2><ul><li>Luciana Gomes Barbosa – UFPB<li>Elvio Sérgio Medeiros – UEPB<li>Thaís Nogueira e Silva – UFRN</ul>
      <p>Contato: ebrio@ufcg.example</p>
  expect: {class: conference, name: IX Encontro Brasileiro de Rios Intermitentes, acronym: EBRIO, start_date: "2027-09-22", end_date: "2027-09-24", city: Campina Grande, country: BR,
    deadline: "2027-07-05", notification: "2027-08-02", camera_ready: "2027-08-16", topics: [Hidrologia do semiárido, Ecologia de peixes, Gestão de açudes],
    organizers: [Maria da Conceição Alves de Souza, João Batista dos Santos Filho], committee: [Luciana Gomes Barbosa, Elvio Sérgio Medeiros, Thaís Nogueira e Silva]}
- class: organization
  pages:
    https://labef.example/: |
      <title>Laboratório de Ecologia do Fogo</title><nav><a href=/>Início</a> <a href=/pesquisa>Pesquisa</a> <a href=/equipe>Equipe</a> <a href=/publicacoes>Publicações</a></nav>
      <h1>Laboratório de Ecologia do Fogo</h1><p>Nosso grupo, sediado no Instituto de Ciências Biológicas da Universidade Federal de Goiás, estuda o fogo no Cerrado.</p>
    https://labef.example/equipe: |
      <title>Equipe</title><nav><a href=/>Início</a> <a href=/pesquisa>Pesquisa</a> <a href=/equipe>Equipe</a> <a href=/publicacoes>Publicações</a></nav>
      <h2>Docentes</h2><p><b>Heloísa Sinátora Prado</b><p>Ciências Biológicas<p><a href=http://lattes.cnpq.example/1>Currículo Lattes</a>
      <h2>Doutorandos</h2><p><b>Wanderson Pereira da Cruz</b><p>Engenharia Florestal<p><a href=http://lattes.cnpq.example/2>Currículo Lattes</a>
      <h2>Iniciação Científica</h2><p><b>Ana Clara de Jesus Oliveira Lima</b><p>Gestão Ambiental<p><a href=http://lattes.cnpq.example/3>Currículo Lattes</a>
      <h2>Egressos</h2><p><b>Cauã Ribeiro Neto</b><p>Mestrado, 2022
  expect: {name: Laboratório de Ecologia do Fogo, institution: Universidade Federal de Goiás, members: [Heloísa Sinátora Prado faculty, Wanderson Pereira da Cruz phd,
    Ana Clara de Jesus Oliveira Lima undergraduate, Cauã Ribeiro Neto alumni]}
- class: person
  pages:
    https://tiagomoura.example/: |
      <title>Tiago Moura</title><h1>Tiago Moura</h1><p>Possuo graduação em Física pela Universidade Federal do Ceará. Sou doutorando no Programa de Pós-Graduação em Astronomia da Universidade de São Paulo (USP), sob orientação da Profa. Beatriz Lopes.</p>
      <p>tiago@usp.example</p><h2>Interesses de pesquisa</h2><p>Galáxias anãs.</p>
  expect: {name: Tiago Moura, position: phd, affiliation: Universidade de São Paulo, email: tiago@usp.example}
- class: person
  pages:
    https://rsilva.example/: |
      <title>Prof. Renata Silva</title><h2>Renata de Almeida e Silva</h2><p>Professora Adjunta do Departamento de Estatística da UFMG desde 2019. Doutora em Estatística pela Unicamp (2017), realizou pós-doutorado na Universidade de Lisboa.</p><p>renata (arroba) ufmg.example</p><h3>Disciplinas</h3><p>Probabilidade</p>
  expect: {name: Renata de Almeida e Silva, position: faculty, affiliation: UFMG, email: renata@ufmg.example}
