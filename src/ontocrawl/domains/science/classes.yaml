format: 1

classes:
  event:
    description: Something that calls for papers, or that researchers meet at.
    same_as: schema:Event
    abstract: true
    default: live_event
    absorbs: [person, publication, organization, project, course]
    told_apart_by: [[start_date, year], [acronym, name]]
    identified_by: [[name, acronym, start_date], [homepage]]
    known_by: [[acronym, year], [name, year]]
    also_called: [[acronym], [acronym, year]]
    show: [acronym, name, start_date, city, country, deadline]
    calendar:
      title: [acronym, year]
      start: start_date
      end: end_date
      location: [city, country]
      dates:
        abstract_deadline: Abstracts due
        deadline: Papers due
        notification: Notification
        camera_ready: Camera-ready due
        deadlines: Deadline
  live_event: {is_a: event, abstract: true, default: generic_live_event}
  conference: {is_a: live_event, description: "A conference, congress or symposium."}
  workshop: {is_a: live_event}
  generic_live_event: {is_a: live_event, description: "A tutorial, school, contest, seminar or other meeting."}
  publication_event: {is_a: event, abstract: true, default: generic_publication_event}
  journal: {is_a: publication_event}
  magazine: {is_a: publication_event}
  generic_publication_event: {is_a: publication_event, description: "A call for book chapters, or the like."}
  special_issue: {is_a: publication_event, abstract: true, default: journal_special_issue}
  journal_special_issue: {is_a: special_issue}
  magazine_special_issue: {is_a: special_issue}

  publication:
    same_as: schema:ScholarlyArticle
    abstract: true
    default: generic_article
    single_page: true
    identified_by: [[doi, name], [name, authors]]
    known_by: [[doi], [name]]
    community: {of: authors, when: year}
    show: [name, authors, year, venue]
    bibtex: {entry: misc, title: name, author: authors, year: year, howpublished: venue, doi: doi, abstract: abstract}
  article: {is_a: publication, abstract: true, default: generic_article}
  conference_article: {is_a: article, bibtex: {entry: inproceedings, booktitle: venue}}
  workshop_article: {is_a: article, bibtex: {entry: inproceedings, booktitle: venue}}
  journal_article: {is_a: article, bibtex: {entry: article, journal: venue}}
  magazine_article: {is_a: article, bibtex: {entry: article, journal: venue}}
  book_chapter: {is_a: article, bibtex: {entry: incollection, booktitle: venue}}
  generic_article: {is_a: article, description: "A preprint, or a paper that doesn't say where it appeared."}
  thesis: {is_a: publication, bibtex: {entry: mastersthesis, school: affiliations}}
  dissertation: {is_a: thesis, description: A doctoral thesis., bibtex: {entry: phdthesis}}
  report: {is_a: publication, abstract: true, default: technical_report, bibtex: {entry: techreport, institution: affiliations}}
  technical_report: {is_a: report}
  project_report: {is_a: report}

  person:
    description: A researcher, teacher or student.
    same_as: schema:Person
    absorbs_lists: [course, event]
    identified_by: [[name, email], [name, homepage], [name, orcid]]
    known_by: [[name, associate], [name, affiliation], [name, site], [name]]
    differs_by: [affiliation, email, orcid]
    show: [name, position, affiliation, email]

  organization:
    description: A research group, laboratory, centre or department.
    same_as: schema:Organization
    identified_by: [[homepage]]
    known_by: [[name, institution], [name, site]]
    show: [name, institution, homepage]

  project:
    same_as: schema:ResearchProject
    identified_by: [[homepage]]
    known_by: [[name, site]]
    community: {of: members}
    show: [name, acronym, homepage]

  course:
    same_as: schema:Course
    absorbs: [person, publication, project, event, organization]
    told_apart_by: [[code], [name, year]]
    identified_by: [[homepage]]
    show: [code, name, term, instructors]
