/** A review with its game, as the parts of the screen get it. */
interface ReviewedGame {
  review: Review;
  table: Table;
  /** The last view, for the teams' colours. */
  view: View;
}
