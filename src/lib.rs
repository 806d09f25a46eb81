pub mod base;
pub mod games;
pub mod referee;
