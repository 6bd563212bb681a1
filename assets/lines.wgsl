// Draws each quad as one glowing line with round ends. Lengths are in pixels.

struct Corner {
    // Already in clip space.
    @location(0) position: vec2<f32>,
    // Half the line's length, half its width, and how far its glow reaches. A haze has a negative
    // width, which leaves it no core and rounds off the peak of its glow.
    @location(1) shape: vec3<f32>,
    // From the line's middle: along it, and across it.
    @location(2) offset: vec2<f32>,
    // The alpha is the strength of the glow.
    @location(3) colour: vec4<f32>,
};

struct Point {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) shape: vec3<f32>,
    @location(1) offset: vec2<f32>,
    @location(2) @interpolate(flat, either) colour: vec4<f32>,
};

@vertex
fn vertex(corner: Corner) -> Point {
    return Point(vec4(corner.position, 0.5, 1.0), corner.shape, corner.offset, corner.colour);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4<f32> {
    let away = length(vec3(max(abs(point.offset.x) - point.shape.x, 0.0), point.offset.y, min(point.shape.y, 0.0)));
    let core = saturate(point.shape.y + 0.5 - away);
    let glow = saturate(1.0 - away / point.shape.z);
    return vec4(point.colour.rgb * max(core * core, point.colour.a * glow * glow * glow), 1.0);
}
