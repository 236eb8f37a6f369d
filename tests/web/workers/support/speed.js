export const knots = 12;
