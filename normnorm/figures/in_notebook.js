/* global addFrame, connect */
// The anywidget. Every view of one figure shows the same values.
export default {
  render({ model, el }) {
    const figure = connect(addFrame(el, model.get("frame"), model.get("query")), (query) => {
      model.set("query", query);
      model.save_changes();
    });
    model.on("change:query", () => figure.open(model.get("query")));
    return figure.close;
  },
};
