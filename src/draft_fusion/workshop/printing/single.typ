// One side of one card, with its bleed.
#set page(width: 2.75in, height: 3.75in, margin: 0pt)
#place(image(bytes(json(bytes(sys.inputs.job))), format: "svg", width: 100%, height: 100%))
