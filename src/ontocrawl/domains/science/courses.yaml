agents:
  courses:
    class: course
    via: [person]
    queries: [course syllabus lectures homework instructor office hours]
    wants:
      anchor: [course_word, course_title]
      url: [course_folder]
      under: [course_list]
      named_like: [code]
      lists: [course_list]
      folders: [course_list]
      parts: [course_part]
      unless: [utility, paper_file, course_material]

concepts:
  course_word: [course, class, module]
  course_title: [introduction to, intro to, topics in, principles of, fundamentals of, foundations of, seminar]
  course_words:
    [syllabus, office hours, homework, instructor, grading, prerequisite, teaching assistant, midterm, final exam, textbook,
     problem set, lecture notes, course description, assignments, course staff, this course, the course, this class, course information, course overview, credits, recitation]
  course_folder: [course, class, classes, teaching, education]
  course_list: [courses, classes, teaching, course home pages, course pages, class pages, course information, education, academics]
  teaching: [courses, classes, teaching]
  course_part: [syllabus, schedule, lectures, assignments, homework, policies, resources, staff, calendar, readings, grading]
  course_material: [problem set, material, homework, hw, assignment, solution, lecture, handout, exam, quiz, notes, slides]
  instructors: [instructor, lecturer, taught by, teacher, professor, course coordinator]
  assistants: [teaching assistant, ta, tas, course assistant, grader, guest]
  fall: [fall, autumn]
  spring: [spring]
  summer: [summer]
  winter: [winter]

slots:
  course.name:
    type: title
    same_as: schema:name
    cut_at: [greeting]
    distinct: true
    find:
      - {metadata: [Course.name], weight: 4}
      - {in: headline, weight: 2.5}
      - {in: title, weight: 2}
      - {in: top, beside: code, weight: 1}
    on_parts: -1.5
    weigh:
      - {is: long, weight: 0.8}
      - {beside: code, weight: 0.8}
      - {pattern: '[A-Z] ?\d{3}.{8}', weight: 1, says: follows a code}
      - {contains: [paper_list, teaching], weight: -3}
      - {contains: [fall, spring, summer, winter], is: short, weight: -2}
      - {contains: [course_words, course_part, home], weight: -2}
  course.code:
    type: code
    same_as: schema:courseCode
    find: [{in: headline, weight: 3}, {in: title, weight: 2.5}, {in: top, in_url: true}]
  course.term:
    type: choice
    choices: {fall: fall, spring: spring, summer: summer, winter: winter}
    find: [{in: [headline, title], weight: 3}, {in: top, beside: year}]
  course.year:
    type: year
    find: [{in: [headline, title], weight: 3}, {in: top, near: [fall, spring, summer, winter]}]
  course.instructors:
    type: person
    many: true
    inverse: teaches
    other_lists: [assistants, course_part]
    record: {email: email, homepage: link}
    find: [{list_under: instructors}]
  course.homepage: {type: url, same_as: "schema:url", find: [{in: url}]}

cases:
  course_vocabulary:
    gives: {role: content, class: course}
    weight: 2.5
    text: {count: {course_words: 3}}
    page: {format: [html, text]}
  course_words_at_top:
    gives: {role: content, class: course}
    weight: 1.5
    top: {any: [course_words], none: [i_am]}
    page: {format: [html, text]}
  code_in_headline:
    gives: {role: content, class: course}
    weight: 3.5
    headline: {count: {code: 1}}
    text: {any: [course_words, course_word, course_material, fall, spring]}
    page: {format: [html, text]}
  course_in_title:
    gives: {role: content, class: course}
    weight: 1.5
    title: {any: [course_word, course_title]}
    text: {any: [course_words]}
  code_in_title:
    gives: {role: content, class: course}
    weight: 1.5
    title: {count: {code: 1}}
    text: {any: [course_words, course_material]}
  menu_of_a_course:
    gives: {role: content, class: course}
    weight: 2
    links: {concepts: [course_words], count: {course_part: 3}}
    page: {front: true}
  only_material:
    gives: {role: content, class: course}
    weight: -4
    name: {any: [course_material]}
  named_as_teaching:
    gives: {role: content, class: course}
    weight: -4
    name: {any: [teaching]}
    page: {front: false}
  page_of_a_course:
    gives: {role: part, class: course}
    weight: 2
    name: {any: [course_part, course_material]}
    text: {any: [course_words, course_material, course_word]}
  named_as_part_of_a_course:
    gives: {role: part, class: course}
    weight: 1.5
    name: {any: [course_part]}
    page: {front: false}
    text: {any: [course_words]}
  lines_of_course_codes:
    gives: {role: list, class: course}
    weight: 5
    text: {any: [course_word], entries: {code: 5}}
    top: {none: [i_am]}
    page: {front: false}
  named_as_course_list:
    gives: {role: list, class: course}
    weight: 4
    name: {any: [teaching]}
    page: {longer_than: 100, front: false}
