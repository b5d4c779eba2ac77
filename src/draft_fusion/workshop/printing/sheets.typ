// The printable deck. layout.py has worked out every place, in millimetres.
#import "rules.typ": rules-page

#let job = json(bytes(sys.inputs.job))
#let (xs, ys) = job.cuts.map(cuts => cuts.map(cut => cut * 1mm))
#let (width, height, bleed) = (2.5in, 3.5in, 0.125in)

#set document(title: "Draft Fusion", date: none)
#set page(width: job.paper.at(0) * 1mm, height: job.paper.at(1) * 1mm, margin: 0pt)
#set text(font: ("Barlow Condensed", "Barlow"), size: 8pt, lang: job.language)

#let drawings = job.drawings.pairs().map(((name, svg)) => (name, bytes(svg))).to-dict()

#let card(slot) = {
  let (l, t, r, b) = (slot.left, slot.top, slot.right, slot.bottom).map(n => n * 1mm)
  let drawing = box(width: width + 2 * bleed, height: height + 2 * bleed, image(
    drawings.at(slot.drawing),
    format: "svg",
    width: 100%,
  ))
  place(dx: slot.x * 1mm - l, dy: slot.y * 1mm - t, box(
    width: width + l + r,
    height: height + t + b,
    clip: true,
    place(top + left, dx: l - bleed, dy: t - bleed, drawing),
  ))
}

// Reads upwards in a side margin, between two crop marks.
#let sideways(x, body) = place(dx: x, dy: ys.at(2), rotate(-90deg, origin: top + left, box(
  width: height,
  align(center, body),
)))

#let ruler = box(width: 50mm, height: 1.5mm, {
  place(top + left, dy: 1.5mm, line(length: 50mm, stroke: 0.5pt))
  for n in range(6) {
    place(top + left, dx: n * 10mm, line(end: (0mm, 1.5mm), stroke: 0.5pt))
  }
})

#let guides(caption) = {
  for (x1, y1, x2, y2) in job.marks {
    place(line(start: (x1 * 1mm, y1 * 1mm), end: (x2 * 1mm, y2 * 1mm), stroke: 0.4pt))
  }
  // The first cuts take the margins' marks with them, so the corners have their own.
  for x in xs {
    for y in ys {
      let stroke = 0.3pt + luma(170)
      place(line(start: (x - 1.2mm, y), end: (x + 1.2mm, y), stroke: stroke))
      place(line(start: (x, y - 1.2mm), end: (x, y + 1.2mm), stroke: stroke))
    }
  }
  sideways(xs.first() - 6mm, stack(spacing: 0.8mm, text(7pt, job.scale), ruler))
  sideways(xs.last() + 2.5mm, caption)
}

#for sheet in job.pages {
  page({
    for slot in sheet.cards { card(slot) }
    if sheet.caption != none { guides(sheet.caption) }
  })
}

#if job.rules != none { rules-page(job.rules) }
