// The rules on one page, from summary.py.
#let ink = rgb("#16203a")
#let accent = rgb("#c8500a")
#let display = text.with(font: ("Barlow Condensed", "Barlow"), weight: "bold")
#let drawing(svg, width) = image(bytes(svg), format: "svg", width: width)

#let explained((icon, name, use)) = grid(
  columns: (7mm, 1fr),
  column-gutter: 2.5mm,
  drawing(icon, 7mm), [#display(13pt, name) \ #use],
)

#let rules-page(rules) = page(margin: (x: 15mm, y: 13mm), {
  set text(font: "Atkinson Hyperlegible", size: 10.8pt, fill: ink)
  set par(leading: 0.55em)
  set enum(spacing: 0.9em, numbering: n => display(11pt, fill: accent, str(n)))
  show heading: it => block(above: 5.5mm, below: 2.5mm, display(15pt, fill: accent, it.body))

  display(30pt)[DRAFT #text(fill: accent)[FUSION]]
  h(1fr)
  display(14pt, rules.subtitle)
  block(above: 3mm, below: 4mm, line(length: 100%, stroke: 1.5pt + ink))

  let side(values) = stack(spacing: 8mm, ..values.map(explained))
  grid(
    columns: (1fr, 37mm, 1fr),
    column-gutter: 6mm,
    side(rules.values.slice(0, 3)), drawing(rules.card, 100%), side(rules.values.slice(3)),
  )

  let section((title, steps)) = {
    heading(title)
    if steps.len() > 1 { enum(..steps) } else { steps.first() }
  }
  for part in rules.sections.slice(0, 2) { section(part) }
  v(1mm)
  grid(columns: (1fr, 1fr), column-gutter: 7mm, row-gutter: 5mm, ..rules.sections.slice(2).map(section))
})
