agents:
  publications:
    class: publication
    via: [person, organization, project]
    queries: [abstract introduction related work conclusion references]
    wants:
      anchor: [paper_link]
      url: [paper_file, paper_list]
      under: [paper_list]
      lists: [paper_list]
      folders: [paper_list]
      unless: [utility, slides]

concepts:
  abstract: [abstract]
  paper_sections: [introduction, related work, conclusion, references, bibliography, experiments, acknowledg*, results, method, preliminaries, discussion]
  cite: [bibtex, cite, citation, "@inproceedings", "@article", "@misc", booktitle]
  recommended_citation: [recommended citation, suggested citation, cite as, please cite]
  appeared_in: [published in, appeared in, to appear in, accepted at, accepted to, accepted by]
  manuscript: [manuscript no, noname, et al, pdf]
  bibliography: [references, bibliography, works cited]
  shown_not_written: [slides of, slides for, poster presented, talk given, talk at, conference talk, invited talk]
  title_word: [title]
  authors_word: [authors]
  related: [related, see also, latest, recent, other publications, more publications, next, previous]
  published_in: [published in, appeared in, to appear in, accepted at, accepted to, accepted by, publication]
  contribution: [equal, contribution, corresponding, indicates, denotes]
  paper_link: [pdf, paper, arxiv, preprint, full text, postscript, doi, openreview]
  paper_file: [pdf, ps, ps.gz, ps.z, bib, arxiv, doi]
  paper_list: [publication, pub, pubs, papers, bibliography, selected publications, technical reports, tech reports, preprints, theses, research outputs]
  own_papers: [publications, pubs, preprints, selected papers, recent papers, research papers, journal articles, journal papers, conference papers, working papers, published papers, selected works, research outputs]
  own_work: [research, writing, works, outputs, articles]
  other_activity: [news, updates, talks, presentations, teaching, courses, service, services, activities, awards, honors, honours, grants, funding, education, experience, students, alumni, members, people, team, supervision, mentoring, media, press, blog, posts, events, prizes, keynotes, lectures, seminars, testimonials, endorsements, students say, people say, others say]
  given_talk: [invited talk, invited lecture, invited seminar, contributed talk, guest lecture, plenary talk, plenary lecture, keynote talk, keynote lecture, keynote address, keynote speech, talk given]
  press: [media coverage, press coverage, press release, featured in, featured by, covered by, new york times, wall street journal, washington post, the guardian, technology review, bbc, forbes, techcrunch]
  slides: [slides, poster, presentation, talk, cv, resume, homework, exam, syllabus]
  venue_words: [proceedings, proc, conference, journal, transactions, symposium, workshop, arxiv, vol, pp, doi, preprint, letters]
  proceedings: [proceedings of, proc., conference on, conference paper, symposium on, international conference, inproceedings, annual meeting, neural information processing, lncs, pmlr, annual conference]
  periodical: [journal, transactions, trans., journal article, letters, manuscript no, vol., volume, issn, elsevier, tpami, jmlr, tmlr, ijcv, tacl, pnas, jair]
  thesis_words: [thesis, dissertation, partial fulfillment, partial fulfilment, for the degree of, mastersthesis, phdthesis]
  doctorate: [doctor of philosophy, phd thesis, ph.d. thesis, doctoral thesis, doctoral, phd dissertation, ph.d. dissertation, phdthesis]
  report_words: [technical report, tech report, tech. rep, techreport, research report, technical memo*, working paper]
  deliverable: [deliverable, project report, final report, progress report, grant agreement]
  chapter: [book chapter, incollection, book section, chapter in]
  preprint: [arxiv, corr, biorxiv, medrxiv, ssrn, submitted, preprint, under review, submitted to]
  under_review: [submitted, under review]
  rights: [all rights, powered by, last updated]
  received: [received, revised, accessed, retrieved, downloaded]
  published: [published, copyright, proceedings, conference, journal, vol, arxiv, accepted]

slots:
  # What a paper says of itself. `front_matter` reads a PDF's first page, or the lines under a web page's headline.
  publication.name:
    type: text
    same_as: schema:name
    distinct: true
    find:
      - {metadata: [citation_title, bepress_citation_title, dc.title, ScholarlyArticle.headline, ScholarlyArticle.name], weight: 6}
      - {front_matter: title, weight: 5}
      - {metadata: [bibtex.title], weight: 4.4}
      - {after: title_word, in: top, unless: {contains: title_word}, weight: 4}
      - {in: headline, weight: 3}
      - {metadata: ["og:title"], pattern: '^[^|]*$', weight: 2.2, says: is the preview's title}
      - {in: title, weight: 1.5}
    weigh:
      - {in_title: true, unless: {in: title}, weight: 1}
      - {pattern: '^(?:\S+ ?){1,3}$', weight: -2, says: is short}
      - {beside: person_name, unless: {in: title}, weight: 0.5}
  publication.authors:
    type: person
    same_as: schema:author
    many: true
    inverse: wrote
    find:
      - {metadata: [citation_author, bepress_citation_author, dc.creator, ScholarlyArticle.author.name], weight: 6.5}
      - {front_matter: authors, weight: 4}
      - {in: top, pattern: '^\p{Lu}\.', line: '^(?:\p{Lu}\.[ -]?)+\p{Lu}.*(?:19|20)\d\d', unless: {under: [related, bibliography]}, weight: 1.4, says: opens a citation at the top}
      - {preceded_by: authors_word, in: top, unless: {near: contribution}, weight: 2}
      - {metadata: [bibtex.author], weight: 2.7}
      - {preceded_by: recommended_citation, unless: {contains: [venue_words, academic]}, beside: year, weight: 2}
  publication.affiliations:
    type: organization_name
    many: true
    find:
      - {metadata: [citation_author_institution, citation_dissertation_institution, citation_technical_report_institution], weight: 5}
      - {front_matter: affiliations, weight: 4}
      - {in: top, in_byline: true, contains: [company, known_institution], weight: 3.7}
      - {in: top, in_byline: true, unless: {contains: [venue_words, large_conference, contribution, paper_link, abstract], near: venue_words}, weight: 2.9}
    weigh:
      - {line: '(?:19|20)\d\d', unless: {contains: [university, company, known_institution]}, weight: -2, says: is on the venue's line}
  publication.abstract:
    type: text
    same_as: schema:abstract
    find:
      - {metadata: [citation_abstract, ScholarlyArticle.abstract], weight: 5}
      - {front_matter: abstract, weight: 4}
      - {under: abstract, pattern: '.{200}', weight: 3, says: is a paragraph under the heading}
  publication.year:
    type: year
    same_as: schema:datePublished
    find:
      - {metadata: [citation_publication_date, citation_date, citation_year, bepress_citation_date, dcterms.issued, ScholarlyArticle.datePublished], weight: 5}
      - {metadata: [bibtex.year, dc.date], weight: 4.5}
      - {front_matter: year, weight: 5}
      - {preceded_by: recommended_citation, weight: 2.5}
      - {in: top, weight: 2}
    weigh:
      - {near: [published, venue_words], weight: 1}
      - {beside: person_name, weight: 0.3}
      - {in_title: true, weight: -2}
      - {preceded_by: received, weight: -1.2}
      - {under: related, weight: -3}
  publication.venue:
    type: title
    cut_at: [appeared_in, manuscript]
    check: {differs_from: name}
    least: 2
    find:
      - {metadata: [citation_journal_title, bepress_citation_journal_title, citation_conference_title, citation_inbook_title], weight: 5}
      - {metadata: [bibtex.booktitle, bibtex.journal], weight: 4.5}
      - {front_matter: venue, weight: 4.5}
      - {in: top, contains: large_conference, unless: {pattern: '(?:\S+ ){12}'}, weight: 3.3}
      - {front_matter: note, contains: [proceedings, periodical, workshop, conference, large_conference], weight: 3.5}
      - {in: top, contains: [proceedings, periodical, workshop, conference], weight: 2.6}
      - {after: published_in, in: [top, body], unless: {in: headline}, weight: 3.4}
      - {in: top, is: long, beside: year, unless: {in_title: true, in: headline, in_byline: true, contains: university}, weight: 1.3}
      - {near: cite, contains: [proceedings, periodical, workshop, conference], weight: 2.3}
    weigh:
      - {is: short, unless: {after: published_in, contains: large_conference}, weight: -1.2}
      - {pattern: '^[^.:]*\pL,? (?:19|20)\d\d$', weight: 1, says: ends in a year}
      - {under: [abstract, paper_sections], weight: -1}
      - {under: bibliography, weight: -4}
      - {pattern: '^\pL+ \d{4}$', unless: {contains: large_conference, pattern: '\p{Lu}{2}'}, weight: -4, says: is a date}
      - {under: related, weight: -3}
  publication.issue:
    description: What only a journal prints, such as its volume.
    type: text
    internal: true
    find: [{front_matter: issue}, {metadata: [citation_issue, citation_issn, prism.issn]}]
  publication.doi:
    type: doi
    same_as: schema:identifier
    find:
      - {metadata: [citation_doi, bibtex.doi, dc.identifier, prism.doi], weight: 5}
      - {front_matter: note, weight: 4}
      - {in: top, weight: 2}
      - {under: cite, weight: 2}
  publication.link:
    type: url
    description: Where the paper can be read.
    same_as: schema:url
    find: [{metadata: [citation_pdf_url], weight: 5}]
  publication.confirmed_by:
    type: text
    description: The digital libraries whose records agree with a page.
    many: true
    find: []

  # The papers that a page lists.
  publication.listed:
    type: citation
    many: true
    listed_on: [list, project_list, person, organization, project]
    least: 2
    find:
      - {is: authored, weight: 2, says: is a citation with authors}
      - {is: [placed, dated, known], weight: 0.6, says: is a citation without authors}
      - {is: among_titles, weight: 1.2, says: is in a list of titles}
    weigh:
      - {is: in_series, weight: 1, says: is set like other citations}
      - {is: known, unless: {is: [authored, placed]}, weight: 1, says: "has a title that is known from elsewhere, or is set like such"}
      - {is: placed, weight: 0.5, says: names its venue}
      - {pattern: '(?i)\b(?:ph\.? ?d|doctoral|master|bachelor|[mb]\.?sc?)\b\S{0,2} (?:thesis|dissertation)', is: dated, unless: {is: authored}, weight: 0.7, says: is a thesis}
      - {under: paper_list, weight: 0.7}
      - {page_named: paper_list, unless: {under: paper_list}, weight: 0.7}
      - {is: announced, unless: {under: paper_list, page_named: paper_list}, weight: 0.7, says: is in a list of papers}
      - {under: own_work, is: placed, unless: {under: paper_list, page_named: paper_list, is: announced}, weight: 0.4}
      - {unless: {is: [placed, dated, in_series, among_titles, coauthored, known]}, weight: -1, says: has one name and nothing else}
      - {is: in_prose, weight: -2.5, says: is in a sentence}
      - {in: footer, unless: {is: in_series}, weight: -1}
      - &job_or_grant
        pattern: '(?i)\b(?:advis[eo]rs?|supervisors?|mentors?|hosts?|role|amount(?: awarded)?|(?:co-)?PIs?) ?:|\b(?:under|(?:advised|supervised|mentored|hosted) by) (?:Prof|Dr)\b'
        unless: {under: own_papers, contains: thesis_words}
        weight: -2.5
        says: is a job or a grant
      - {pattern: '\bI(?:[''’](?:m|ve)| am| was| have)\b', unless: {is: [coauthored, in_series]}, weight: -2.5, says: speaks of its author}
      - &in_the_press {contains: press, unless: {is: authored}, weight: -2.5, says: is a report in the press}
      - &a_talk {contains: given_talk, unless: &in_print {is: coauthored, pattern: '\d ?[–-] ?\d|\b10\.\d{4}'}, weight: -2.5, says: is a talk}
      # These words are in titles and journals' names too, so they count only where they open or close a phrase.
      - &at_a_seminar {pattern: '(?:^|[.,;("”] ?)(?:[Tt]alk|[Kk]eynote)(?:,| at )|\b(?:Seminar|Colloquium)(?:,| at |\.?$| [Ss]eries\b)', unless: *in_print, weight: -2.5, says: is a talk}
      - &an_award {pattern: '^[^"“.,:(\[]{0,40}\b(?:Award|Prize|Medal|Fellowship)(?:,| of | for | from |$)', unless: {is: authored, contains: periodical}, weight: -2.5, says: is an award}
      - &a_testimonial {pattern: '^\W{0,2}["“«„][^"”»“]*\b(?:I|me|[Mm]y|[Ss]he|[Hh]e|[Hh]er|[Hh]is|who)\b[^"”»“]*[.!]["”»“](?:[^.]|\b\p{Lu}[a-z]{0,3}\.)*\.?$', unless: {is: authored, contains: venue_words}, weight: -2.5, says: is what someone says}
      - {under: other_activity, unless: {under: paper_list, is: [coauthored, announced]}, weight: -2.5}
      - {page_named: other_activity, unless: {under: paper_list, page_named: paper_list, is: coauthored}, weight: -1.5}
  publication.listed_elsewhere:
    description: On a page of any other kind, only a series that is called a list of publications counts.
    type: citation
    many: true
    listed_on: any
    least: 2
    find:
      - {under: own_papers, is: in_series, weight: 2.8}
      - {page_named: own_papers, is: in_series, weight: 2.8}
      - {page_headed: own_papers, is: in_series, weight: 2.8}
      - {page_named: own_work, is: in_series, weight: 2.8}
      - {under: own_work, is: in_series, weight: 2.8}
    weigh:
      - {unless: {is: [authored, placed, among_titles]}, weight: -2.5, says: has neither authors nor a venue}
      - {unless: {under: own_papers, page_named: own_papers, page_headed: own_papers, is: coauthored}, weight: -2.5, says: has no co-authors}
      - {unless: {under: own_papers, page_named: own_papers, page_headed: own_papers, is: placed}, weight: -2.5, says: names no venue}
      - *job_or_grant
      - *in_the_press
      - *a_talk
      - *at_a_seminar
      - *an_award
      - *a_testimonial
      - {is: in_prose, weight: -2.5, says: is in a sentence}
      - {under: other_activity, unless: {under: own_papers, is: coauthored}, weight: -2.5}
  publication.references:
    type: text
    same_as: schema:citation
    many: true
    find:
      - {metadata: [citation_reference], weight: 3}
      - {front_matter: references, weight: 3}
      - {under: bibliography, beside: year, weight: 1.2}

cases:
  # A PDF is a paper.
  printed_paper:
    gives: &paper {role: content, class: publication}
    weight: 4
    page: {format: [pdf, postscript]}
    text: {count: {paper_sections: 3}, any: [abstract, thesis_words, report_words], slots: [authors]}
  printed_with_references: {gives: *paper, weight: 4, page: {format: [pdf, postscript], longer_than: 6000}, text: {slots: [references]}}
  printed_with_an_abstract:
    gives: *paper
    weight: 4.5
    page: {format: [pdf, postscript], longer_than: 10000}
    headline: {none: [course_words, call]}
    text: {slots: [authors, abstract]}
  printed_in_a_journal:
    gives: *paper
    weight: 5.5
    page: {format: [pdf, postscript], longer_than: 3000}
    text: {slots: [authors]}
    slot: {issue: {}}

  # A web page presents a paper.
  citation_metadata:
    gives: *paper
    weight: 7
    page: {metadata: [citation_title, bepress_citation_title, ScholarlyArticle.headline, ScholarlyArticle.name]}
  abstract_under_authors:
    gives: *paper
    weight: 3
    headings: {any: [abstract], none: [organizers, speakers]}
    top: {count: {person_name: 1}, none: [i_am]}
  abstract_under_a_title:
    gives: *paper
    weight: 1.5
    headings: {any: [abstract]}
    headline: {pattern: '(?:\S+ ){4}', none: [workshop, conference, other_meeting, speakers]}
  abstract_and_paper:
    gives: *paper
    weight: 1.5
    headings: {any: [abstract], none: [event_menu]}
    text: {any: [paper_link]}
    page: {shorter_than: 6000}
  byline_and_venue:
    gives: *paper
    weight: 4.2
    page: {format: [html], shorter_than: 12000}
    top: {any: [venue_words, large_conference], none: [i_am, event_menu, bio_sections], count: {person_name: 1}, slots: [authors, venue]}
    text: {any: [paper_link, cite]}
  byline_and_abstract:
    gives: *paper
    weight: 1.5
    page: {format: [html], shorter_than: 6000}
    top: {any: [abstract], none: [i_am, event_menu, shown_not_written], slots: [authors, venue]}
  one_bibtex_entry: {gives: *paper, weight: 2.5, page: {metadata: [bibtex.title]}, top: {none: [i_am]}}
  cites_itself: {gives: *paper, weight: 5, page: {metadata: [bibtex.headline]}}
  offers_its_citation:
    gives: *paper
    weight: 2
    text: {any: [cite]}
    top: {count: {person_name: 2}, none: [i_am]}
    headline: {pattern: '(?:\S+ ){3}'}
  offers_the_paper: {gives: *paper, weight: 1.5, top: {any: [paper_link], count: {person_name: 2}, none: [i_am]}, headline: {pattern: '(?:\S+ ){3}'}}
  in_a_papers_folder:
    gives: *paper
    weight: 4.5
    url: {pattern: '(?i)/(?:publi\w*|papers?|pubs?)/[^/]{3,}/?(?:index\.html?)?$'}
    name: {none: [paper_list, slides]}
    page: {format: [html], shorter_than: 8000}

  # It only seems to.
  many_papers: {gives: *paper, weight: -4, page: {format: [html]}, text: {count: {abstract: 4}}}
  named_as_list_of_papers: {gives: *paper, weight: -4, name: {any: [paper_list]}, page: {format: [html], longer_than: 8000}}
  front_of_a_host: {gives: *paper, weight: -3, url: {pattern: '://[^/]+/(?:~[^/]+/)?(?:index\.\w+)?$'}, headings: {none: [abstract]}}
  in_an_events_site: {gives: *paper, weight: -4, links: {count: {event_menu: 3}}, page: {front: true}}
  a_talk_or_poster: {gives: *paper, weight: -8, top: {any: [shown_not_written], none: [cite, related]}, page: {format: [html], shorter_than: 3000}}
  a_cv: {gives: *paper, weight: -4, headings: {count: {bio_sections: 2}}, top: {none: [abstract]}}
  cv_or_handout: {gives: *paper, weight: -5, page: {format: [pdf, postscript]}, name: {any: [slides]}}

  # A page lists papers.
  named_as_paper_list:
    gives: {role: list, class: publication}
    weight: 7
    name: {any: [paper_list], none: [call_page]}
    page: {format: [html, text], longer_than: 100, front: false}
  headed_as_paper_list:
    gives: {role: list, class: publication}
    weight: 4
    headline: {any: [paper_list], none: [call], pattern: '(?m)^.{0,40}(?i:publications|papers).{0,20}$'}
    page: {format: [html, text], front: false}
    text: {count: {year: 3}}
  full_of_citations:
    gives: {role: list, class: publication}
    weight: 3.5
    page: {format: [html, text], front: false}
    text: {count: {venue_words: 20, year: 15}}
    headings: {any: [paper_list, venue_words], none: [bio_sections, news]}
  opens_with_citations:
    description: Whatever it is called.
    gives: {role: list, class: publication}
    weight: 9
    page: {format: [html], front: false}
    headline: {none: [other_activity, bibliography, related, call]}
    headings: {none: [abstract, bio_sections, bibliography]}
    top: {count: {year: 2, person_name: 4, citation: 3}, none: [i_am, event_menu]}
    text: {count: {venue_words: 3, year: 4, citation: 6}}

  # What kind of paper it is.
  in_a_workshop: {gives: {class: workshop_article}, weight: 5, slot: {venue: {any: [workshop]}}}
  in_proceedings: {gives: {class: conference_article}, weight: 4, slot: {venue: {any: [proceedings, conference, large_conference], none: [under_review]}}}
  in_a_journal: {gives: {class: journal_article}, weight: 3.8, slot: {venue: {any: [periodical]}}}
  in_an_issue: {gives: {class: journal_article}, weight: 3, slot: {issue: {}}}
  at_an_acronym: {gives: {class: conference_article}, weight: 2.5, slot: {venue: {none: [periodical, preprint], pattern: '^\pL+\p{Lu}\S* ?(?:[''’] ?|19|20)\d\d$'}}}
  journal_named_proceedings: {gives: {class: journal_article}, weight: 3, top: {pattern: 'Proc(?:\.|eedings of the) (?:ACM (?:on |Hum|Program|Interact|Meas|Manag)|Nat(?:l|ional)\b|IEEE(?:,| \d)|Royal Soc)'}}
  in_a_magazine: {gives: {class: magazine_article}, weight: 9, slot: {venue: {any: [magazine]}}}
  only_a_preprint: {gives: {class: generic_article}, weight: 4.2, slot: {venue: {any: [preprint], none: [large_conference]}}}
  journal_metadata: {gives: {class: journal_article}, weight: 3, page: {metadata: [citation_journal_title]}}
  conference_metadata: {gives: {class: conference_article}, weight: 3, page: {metadata: [citation_conference_title]}}
  thesis_metadata: {gives: {class: thesis}, weight: 6, page: {metadata: [citation_dissertation_institution]}}
  report_metadata: {gives: {class: technical_report}, weight: 6, page: {metadata: [citation_technical_report_institution]}}
  venue_with_a_plain_name: {gives: {class: journal_article}, weight: 1.3, page: {format: [html]}, slot: {venue: {none: [preprint, large_conference, proceedings, conference, workshop], pattern: '^[^\d()]+(?:, \d+)?$'}}}
  doi_and_no_meeting: {gives: {class: journal_article}, weight: 1.2, page: {format: [html]}, top: {slots: [doi], none: [preprint, large_conference, proceedings, conference, workshop]}}
  journal_in_bibtex: {gives: {class: journal_article}, weight: 2, page: {metadata: [bibtex.journal]}, slot: {venue: {none: [preprint, large_conference, proceedings]}}}
  conference_at_its_top: {gives: {class: conference_article}, weight: 1.5, top: {any: [proceedings]}}
  workshop_at_its_top: {gives: {class: workshop_article}, weight: 2.5, top: {any: [workshop]}}
  journal_at_its_top: {gives: {class: journal_article}, weight: 1.4, top: {any: [periodical], none: [preprint, bibliography]}}
  cited_as_in_proceedings: {gives: {class: conference_article}, weight: 2, page: {format: [html]}, text: {pattern: '(?i)@inproceedings|\bconference paper\b'}}
  cited_as_in_a_workshop: {gives: {class: workshop_article}, weight: 2, page: {format: [html]}, text: {pattern: '(?i)@inproceedings|\bconference paper\b'}, slot: {venue: {any: [workshop]}}}
  cited_as_in_a_journal: {gives: {class: journal_article}, weight: 2, page: {format: [html]}, text: {pattern: '(?i)@article|\bjournal article\b', none: [preprint]}}
  a_thesis: {gives: {class: thesis}, weight: 5, top: {any: [thesis_words]}}
  a_doctoral_thesis: {gives: {class: dissertation}, weight: 6, top: {concepts: [thesis_words, doctorate]}}
  a_report: {gives: {class: technical_report}, weight: 5, top: {any: [report_words]}}
  a_deliverable: {gives: {class: project_report}, weight: 5.5, top: {any: [deliverable]}}
  a_chapter: {gives: {class: book_chapter}, weight: 5, top: {any: [chapter], none: [proceedings]}}
